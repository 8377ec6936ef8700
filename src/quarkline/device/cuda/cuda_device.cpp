#include <fmt/core.h>

#include <mutex>
#include <utility>

#include "quarkline/device/backend.hpp"
#include "quarkline/device/cpu/host_memory.hpp"
#include "quarkline/device/cuda/check.hpp"
#include "quarkline/device/cuda/cuda_queue.hpp"

namespace quarkline {
namespace {

void select_gpu(int ordinal) { check_cuda(cudaSetDevice(ordinal), "select a GPU"); }

void* null_if_out_of_memory(cudaError_t status, void* memory) {
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    return nullptr;
  }
  check_cuda(status, "allocate memory");
  return memory;
}

class GpuAllocator final : public Allocator {
 public:
  explicit GpuAllocator(int ordinal) : ordinal_(ordinal) {}

  void* allocate(std::size_t bytes) override {
    select_gpu(ordinal_);
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    return null_if_out_of_memory(status, memory);
  }
  void free(void* memory) noexcept override {
    cudaSetDevice(ordinal_);
    cudaFree(memory);
  }
  [[nodiscard]] std::size_t available() const override {
    select_gpu(ordinal_);
    std::size_t free = 0;
    std::size_t total = 0;
    check_cuda(cudaMemGetInfo(&free, &total), "measure free memory");
    return free;
  }
  [[nodiscard]] bool on_host() const override { return false; }

 private:
  int ordinal_;
};

class PinnedAllocator final : public Allocator {
 public:
  explicit PinnedAllocator(int ordinal) : ordinal_(ordinal) {}

  void* allocate(std::size_t bytes) override {
    if (bytes > available()) return nullptr;
    select_gpu(ordinal_);
    void* memory = nullptr;
    const cudaError_t status = cudaHostAlloc(&memory, bytes, cudaHostAllocMapped);
    return null_if_out_of_memory(status, memory);
  }
  void free(void* memory) noexcept override { cudaFreeHost(memory); }
  [[nodiscard]] std::size_t available() const override { return available_host_memory(); }
  [[nodiscard]] bool on_host() const override { return true; }

 private:
  int ordinal_;
};

DeviceProperties properties_of(int ordinal, const MemoryOptions& memory) {
  cudaDeviceProp gpu{};
  check_cuda(cudaGetDeviceProperties(&gpu, ordinal), "describe a GPU");
  return {.backend = Backend::cuda,
          .ordinal = ordinal,
          .description = fmt::format("cuda:{} ({})", ordinal, static_cast<const char*>(gpu.name)),
          .processors = gpu.multiProcessorCount,
          .cache_bytes = static_cast<std::size_t>(gpu.l2CacheSize),
          .poison = memory.poison,
          .uuid = std::to_array(gpu.uuid.bytes)};
}

class CudaDevice final : public Device::Impl {
 public:
  CudaDevice(int ordinal, const MemoryOptions& memory)
      : Impl(properties_of(ordinal, memory)),
        pools_{Pool("host memory", std::make_unique<HostAllocator>(1), {}),
               Pool("pinned host memory", std::make_unique<PinnedAllocator>(ordinal), {}),
               Pool("memory on " + properties().description,
                    std::make_unique<GpuAllocator>(ordinal), memory.limit)} {}

  void activate() const override { select_gpu(properties().ordinal); }
  void wait_for_all_streams() const override {
    activate();
    check_cuda(cudaDeviceSynchronize(), "wait for a GPU");
  }
  Pool& pool(MemorySpace space) override { return pools_.at(std::to_underlying(space)); }
  std::shared_ptr<Queue::Impl> make_queue(const Device& self, QueueKind kind,
                                          QueuePriority priority) override {
    return make_cuda_queue(self, kind, priority);
  }
  std::string trigger_obstacle() override {
    std::call_once(probed_, [this] {
      activate();
      trigger_obstacle_ = probe_stream_wait();
    });
    return trigger_obstacle_;
  }

 private:
  std::array<Pool, all_memory_spaces.size()> pools_;
  std::once_flag probed_;
  std::string trigger_obstacle_;
};

}  // namespace

int cuda_device_count() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

std::string cuda_obstacle() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess) return count > 0 ? "" : "no GPU was found";
  int driver = 0;
  cudaDriverGetVersion(&driver);
  return driver == 0 ? "no NVIDIA driver is installed" : cudaGetErrorString(status);
}

std::shared_ptr<Device::Impl> make_cuda_device(int ordinal, const MemoryOptions& memory) {
  if (const std::string obstacle = cuda_obstacle(); !obstacle.empty()) {
    throw InputError("cannot use a CUDA GPU: " + obstacle);
  }
  if (ordinal < 0 || ordinal >= cuda_device_count()) {
    throw InputError(
        fmt::format("there is no GPU {}: this machine has {}", ordinal, cuda_device_count()));
  }
  select_gpu(ordinal);
  return std::make_shared<CudaDevice>(ordinal, memory);
}

}  // namespace quarkline
