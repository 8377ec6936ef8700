#pragma once

#include <cuda_runtime.h>

#include "quarkline/device/launch.hpp"

namespace quarkline::cuda {

inline constexpr int warp_size = 32;

/// Kernels are launched so that they may start while the one before is ending, which hides most of
/// the gap between short ones. So each must call this: before it touches what earlier ones wrote,
/// and in any case before it ends, since later ones wait only for it.
__device__ __forceinline__ void wait_for_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

struct Shape {
  dim3 grid;
  dim3 block;
  unsigned cluster = 1;  ///< A matter of speed only, which older GPUs do without.
  int shared_bytes = 0;
};

template <auto Kernel, class... Arguments>
void launch(const Queue& queue, const Shape& shape, const Arguments&... arguments) {
  constexpr int shared_bytes_unasked = 48 << 10;
  queue.device().activate();
  if (shape.shared_bytes > shared_bytes_unasked)
    cudaFuncSetAttribute(Kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shape.shared_bytes);
  static const bool waits_by_itself = [] {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, Kernel) == cudaSuccess && attributes.ptxVersion >= 90;
  }();
  cudaLaunchAttribute wishes[]{{.id = cudaLaunchAttributeProgrammaticStreamSerialization},
                               {.id = cudaLaunchAttributeClusterDimension}};
  wishes[0].val.programmaticStreamSerializationAllowed = 1;
  wishes[1].val.clusterDim = {shape.cluster, 1, 1};
  const cudaLaunchConfig_t config{.gridDim = shape.grid,
                                  .blockDim = shape.block,
                                  .dynamicSmemBytes = std::size_t(shape.shared_bytes),
                                  .stream = static_cast<cudaStream_t>(queue.native_handle()),
                                  .attrs = wishes,
                                  .numAttrs = waits_by_itself ? 1U + (shape.cluster > 1) : 0U};
  cudaLaunchKernelEx(&config, Kernel, arguments...);
  queue.launched();
}

template <class Real>
__device__ __forceinline__ Real combined(Real a, Real b, Combine combine) {
  return combine == Combine::sum ? a + b : max(a, b);
}

/// Every thread of the warp gets the result.
template <class Real>
__device__ __forceinline__ Real combine_in_warp(Real value, Combine combine) {
#pragma unroll
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value = combined(value, __shfl_xor_sync(~0U, value, distance), combine);
  }
  return value;
}

}  // namespace quarkline::cuda
