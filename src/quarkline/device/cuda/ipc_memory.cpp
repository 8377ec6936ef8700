#include "quarkline/device/cuda/ipc_memory.hpp"

#include <bit>

#include "quarkline/device/cuda/check.hpp"

namespace quarkline {

IpcHandle export_memory(const Buffer& buffer) {
  cudaIpcMemHandle_t handle{};
  check_cuda(cudaIpcGetMemHandle(&handle, buffer.data()), "share memory with another process");
  return std::bit_cast<IpcHandle>(handle);
}

std::shared_ptr<void> import_memory(const Device& device, const IpcHandle& handle) {
  device.activate();
  void* memory = nullptr;
  check_cuda(cudaIpcOpenMemHandle(&memory, std::bit_cast<cudaIpcMemHandle_t>(handle),
                                  cudaIpcMemLazyEnablePeerAccess),
             "map the memory of another process");
  // The last owner may be on a thread whose current GPU is another.
  return {memory, [ordinal = device.ordinal()](void* mapped) {
            cudaSetDevice(ordinal);
            cudaIpcCloseMemHandle(mapped);
          }};
}

}  // namespace quarkline
