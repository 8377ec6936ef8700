// Takes the place of this folder in a build without CUDA.

#include "quarkline/core/error.hpp"
#include "quarkline/device/backend.hpp"

namespace quarkline {

std::string cuda_obstacle() { return "this build has no CUDA back end"; }

int cuda_device_count() { return 0; }

std::shared_ptr<Device::Impl> make_cuda_device(int /*ordinal*/, const MemoryOptions& /*memory*/) {
  throw InputError("cannot use a GPU: " + cuda_obstacle());
}

}  // namespace quarkline
