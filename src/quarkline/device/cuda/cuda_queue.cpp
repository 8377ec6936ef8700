#include "quarkline/device/cuda/cuda_queue.hpp"

#include <cuda.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>

#include "quarkline/device/backend.hpp"
#include "quarkline/device/cuda/check.hpp"

namespace quarkline {
namespace {

template <auto destroy>
struct Destroy {
  void operator()(auto* handle) const { destroy(handle); }
};
template <class Handle, auto destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<destroy>>;

using Stream = Owned<cudaStream_t, cudaStreamDestroy>;
using Graph = Owned<cudaGraph_t, cudaGraphDestroy>;

Stream make_stream(QueuePriority priority) {
  const int level = priority == QueuePriority::urgent ? -1 : 0;
  cudaStream_t stream = nullptr;
  check_cuda(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, level),
             "create a stream");
  return Stream(stream);
}

/// Blocks the stream until a word of pinned memory is 1.
void wait_for_word(cudaStream_t stream, std::uint32_t* word) {
  // Looked up and not linked, so that the program starts where there is no driver.
  constexpr unsigned int first_version = 12000;
  void* function = nullptr;
  check_cuda(cudaGetDriverEntryPointByVersion("cuStreamWaitValue32", &function, first_version,
                                              cudaEnableDefault, nullptr),
             "look up cuStreamWaitValue32");
  if (function == nullptr) throw DeviceError("the driver has no cuStreamWaitValue32");
  void* mapped = nullptr;
  check_cuda(cudaHostGetDevicePointer(&mapped, word, 0), "map pinned memory");
  const CUresult status = reinterpret_cast<decltype(&cuStreamWaitValue32)>(function)(
      stream, reinterpret_cast<CUdeviceptr>(mapped), 1, CU_STREAM_WAIT_VALUE_EQ);
  if (status != CUDA_SUCCESS) {
    throw DeviceError(fmt::format("cuStreamWaitValue32 gave error {}", static_cast<int>(status)));
  }
}

bool pageable(const void* address) {
  cudaPointerAttributes memory{};
  check_cuda(cudaPointerGetAttributes(&memory, address), "look up an address");
  return memory.type == cudaMemoryTypeUnregistered;
}

class CudaRecord final : public Event::Record {
 public:
  explicit CudaRecord(cudaStream_t stream) {
    cudaEvent_t event = nullptr;
    check_cuda(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "create an event");
    event_.reset(event);
    check_cuda(cudaEventRecord(event, stream), "record an event");
  }

  [[nodiscard]] cudaEvent_t event() const { return event_.get(); }

  [[nodiscard]] bool complete() const override {
    const cudaError_t status = cudaEventQuery(event());
    if (status != cudaErrorNotReady) check_cuda(status, "run queued work");
    return status == cudaSuccess;
  }
  void wait() const override { check_cuda(cudaEventSynchronize(event()), "run queued work"); }

 private:
  Owned<cudaEvent_t, cudaEventDestroy> event_;
};

class CudaQueue final : public Queue::Impl {
 public:
  CudaQueue(const Device& device, QueueKind kind, QueuePriority priority)
      : Impl(device, kind), stream_(make_stream(priority)) {}
  ~CudaQueue() override { cudaStreamSynchronize(stream_.get()); }

  void copy(void* to, const void* from, std::size_t bytes) override {
    // CUDA reads pageable memory at the call, and not when the copy's turn comes.
    if (host_work_pending_ && !capturing_ && pageable(from)) synchronize();
    submitted(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()), "copy");
  }

  void fill(void* to, std::byte value, std::size_t bytes) override {
    if (pageable(to)) {
      enqueue([=] { std::fill_n(static_cast<std::byte*>(to), bytes, value); });
    } else {
      submitted(cudaMemsetAsync(to, static_cast<int>(value), bytes, stream()), "fill memory");
    }
  }

  void enqueue(std::function<void()> task) override {
    refuse_in_capture("run a host task");
    host_work_pending_ = true;
    submitted(cudaLaunchHostFunc(stream(), run_kept, &keep(std::move(task))), "queue a host task");
  }

  std::shared_ptr<const Event::Record> record() override {
    auto record = std::make_shared<CudaRecord>(stream());
    submitted(cudaSuccess, "record an event");
    return record;
  }

  void wait(const std::shared_ptr<const Event::Record>& record) override {
    if (const auto* on_gpu = dynamic_cast<const CudaRecord*>(record.get())) {
      host_work_pending_ = true;  // In the other queue, for all that is known.
      submitted(cudaStreamWaitEvent(stream(), on_gpu->event()), "wait for an event");
    } else {
      enqueue([record] { record->wait(); });
    }
  }

  void synchronize() override {
    refuse_in_capture("wait");
    host_work_pending_ = false;
    check_cuda(cudaStreamSynchronize(stream_.get()), "run queued work");
  }

  std::function<void()> capture(const Queue& self, std::function<void()> submit) override {
    const Graph graph = record_graph(submit);
    cudaGraphExec_t instance = nullptr;
    check_cuda(cudaGraphInstantiate(&instance, graph.get(), 0), "instantiate a graph");
    // `self` keeps this queue alive.
    return [this, self, owned = std::shared_ptr<CUgraphExec_st>(instance, cudaGraphExecDestroy)] {
      submitted(cudaGraphLaunch(owned.get(), stream()), "launch a graph");
    };
  }

  std::function<void()> hold(const Queue& self) override {
    const Buffer word(self, sizeof(std::uint32_t), MemorySpace::pinned);
    *word.data<std::uint32_t>() = 0;
    wait_for_word(stream(), word.data<std::uint32_t>());
    return [word] { std::atomic_ref(*word.data<std::uint32_t>()).store(1); };
  }

  [[nodiscard]] void* native_handle() const override { return stream_.get(); }
  [[nodiscard]] bool capturing() const override { return capturing_; }
  void launched() override { submitted(cudaGetLastError(), "launch a kernel"); }

 private:
  /// The stream, with its GPU made current.
  [[nodiscard]] cudaStream_t stream() const {
    device().activate();
    return stream_.get();
  }

  void submitted(cudaError_t status, std::string_view action) {
    check_cuda(status, action);
    if (kind() == QueueKind::blocking && !capturing_) synchronize();
  }

  void refuse_in_capture(std::string_view action) const {
    if (capturing_) throw InputError(fmt::format("cannot {} while a queue is captured", action));
  }

  Graph record_graph(const std::function<void()>& submit) {
    refuse_in_capture("begin a capture");
    check_cuda(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed), "begin a capture");
    capturing_ = true;
    std::exception_ptr error;
    try {
      submit();
    } catch (...) {
      error = std::current_exception();
    }
    capturing_ = false;
    cudaGraph_t captured = nullptr;
    const cudaError_t status = cudaStreamEndCapture(stream_.get(), &captured);
    Graph graph(captured);
    if (error) {
      cudaGetLastError();
      std::rethrow_exception(error);
    }
    check_cuda(status, "capture a graph");
    return graph;
  }

  Stream stream_;
  bool capturing_ = false;
  bool host_work_pending_ = false;
};

}  // namespace

std::shared_ptr<Queue::Impl> make_cuda_queue(const Device& device, QueueKind kind,
                                             QueuePriority priority) {
  device.activate();
  return std::make_shared<CudaQueue>(device, kind, priority);
}

std::string probe_stream_wait() {
  try {
    void* memory = nullptr;
    check_cuda(cudaHostAlloc(&memory, sizeof(std::uint32_t), cudaHostAllocMapped), "pin memory");
    const Owned<std::uint32_t*, cudaFreeHost> word(static_cast<std::uint32_t*>(memory));
    *word = 1;
    const Stream stream = make_stream(QueuePriority::normal);
    wait_for_word(stream.get(), word.get());
    check_cuda(cudaStreamSynchronize(stream.get()), "wait for a word of host memory");
    return {};
  } catch (const DeviceError& error) {
    return error.what();
  }
}

}  // namespace quarkline
