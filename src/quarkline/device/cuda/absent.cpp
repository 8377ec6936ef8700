// Takes the place of this folder in a build without CUDA.

#include "quarkline/core/error.hpp"
#include "quarkline/device/backend.hpp"
#include "quarkline/device/cuda/ipc_memory.hpp"

namespace quarkline {

std::string cuda_obstacle() { return "this build has no CUDA back end"; }

int cuda_device_count() { return 0; }

IpcHandle export_memory(const Buffer& /*buffer*/) { throw DeviceError(cuda_obstacle()); }

std::shared_ptr<void> import_memory(const Device& /*device*/, const IpcHandle& /*handle*/) {
  throw DeviceError(cuda_obstacle());
}

std::shared_ptr<Device::Impl> make_cuda_device(int /*ordinal*/, const MemoryOptions& /*memory*/) {
  throw InputError("cannot use a CUDA GPU: " + cuda_obstacle());
}

}  // namespace quarkline
