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

/// Clusters of consecutive blocks are a matter of speed only, and older GPUs do without them.
template <auto Kernel, class... Arguments>
void launch_clusters(const Queue& queue, dim3 grid, dim3 block, unsigned cluster,
                     const Arguments&... arguments) {
  queue.device().activate();
  static const bool waits_by_itself = [] {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, Kernel) == cudaSuccess && attributes.ptxVersion >= 90;
  }();
  cudaLaunchAttribute wishes[]{{.id = cudaLaunchAttributeProgrammaticStreamSerialization},
                               {.id = cudaLaunchAttributeClusterDimension}};
  wishes[0].val.programmaticStreamSerializationAllowed = 1;
  wishes[1].val.clusterDim = {cluster, 1, 1};
  const cudaLaunchConfig_t config{.gridDim = grid,
                                  .blockDim = block,
                                  .stream = static_cast<cudaStream_t>(queue.native_handle()),
                                  .attrs = wishes,
                                  .numAttrs = waits_by_itself ? 1U + (cluster > 1) : 0U};
  cudaLaunchKernelEx(&config, Kernel, arguments...);
  queue.launched();
}

template <auto Kernel, class... Arguments>
void launch(const Queue& queue, dim3 grid, dim3 block, const Arguments&... arguments) {
  launch_clusters<Kernel>(queue, grid, block, 1, arguments...);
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
