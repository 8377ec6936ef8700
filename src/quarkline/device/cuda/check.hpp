#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <string_view>

#include "quarkline/core/error.hpp"

namespace quarkline {

/// Throws DeviceError unless a CUDA call succeeded. `action` completes "CUDA failed to ...".
inline void check_cuda(cudaError_t status, std::string_view action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or the next launch would be blamed for it.
  throw DeviceError("CUDA failed to " + std::string(action) + ": " + cudaGetErrorString(status));
}

}  // namespace quarkline
