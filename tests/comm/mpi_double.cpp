// These definitions take the place of MPI's own, which stay within reach as PMPI_*.

#include "comm/mpi_double.hpp"

#include <mpi.h>

#include <map>
#include <vector>

#include "quarkline/device/buffer.hpp"

namespace quarkline {
namespace {

/// Host memory that the real library uses in place of a message's device memory.
struct Shadow {
  void* device_memory;
  bool sends;
  std::vector<std::byte> bytes;
};
std::map<MPI_Request, Shadow> shadows;

template <class Declare>
int declare_shadowed(void* data, int count, bool sends, MPI_Request* request,
                     const Declare& declare) {
  const auto& queue = mpi_double().gpu_queue;
  const auto buffer = queue ? Buffer::containing(queue->device(), data) : std::nullopt;
  if (!buffer || buffer->space() != MemorySpace::device) return declare(data);
  Shadow shadow{data, sends, std::vector<std::byte>(count)};
  const int status = declare(shadow.bytes.data());
  shadows.emplace(*request, std::move(shadow));
  return status;
}

}  // namespace

MpiDouble& mpi_double() {
  static MpiDouble state;
  return state;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int MPIX_Query_cuda_support() {  // NOLINT(readability-identifier-naming)
  return mpi_double().gpu_queue ? 1 : 0;
}

int MPI_Send_init(const void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm,
                  MPI_Request* request) {
  return declare_shadowed(const_cast<void*>(data), count, true, request, [&](void* memory) {
    return PMPI_Send_init(memory, count, type, peer, tag, comm, request);
  });
}

int MPI_Recv_init(void* data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm,
                  MPI_Request* request) {
  return declare_shadowed(data, count, false, request, [&](void* memory) {
    return PMPI_Recv_init(memory, count, type, peer, tag, comm, request);
  });
}

// Like a real library, this reads and writes device memory with no regard for the compute queue.
int MPI_Start(MPI_Request* request) {
  if (const auto entry = shadows.find(*request); entry != shadows.end() && entry->second.sends) {
    Shadow& shadow = entry->second;
    mpi_double().gpu_queue->copy(shadow.bytes.data(), shadow.device_memory, shadow.bytes.size());
    if (mpi_double().damages_gpu_messages) shadow.bytes.back() ^= std::byte{1};
    ++mpi_double().gpu_messages;
  }
  return PMPI_Start(request);
}

int MPI_Test(MPI_Request* request, int* complete, MPI_Status* status) {
  const auto entry = shadows.find(*request);
  const int result = PMPI_Test(request, complete, status);
  if (*complete != 0 && entry != shadows.end() && !entry->second.sends) {
    const Shadow& shadow = entry->second;
    mpi_double().gpu_queue->copy(shadow.device_memory, shadow.bytes.data(), shadow.bytes.size());
  }
  return result;
}

int MPI_Request_free(MPI_Request* request) {
  shadows.erase(*request);
  return PMPI_Request_free(request);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace quarkline
