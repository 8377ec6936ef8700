#include "quarkline/device/cuda/launch.cuh"

namespace quarkline::cuda {
namespace {

constexpr int threads = warp_size * warp_size;

__global__ void __launch_bounds__(threads) combine_one_value_per_block(Reduction reduction) {
  __shared__ double of_warp[warp_size];
  wait_for_earlier_kernels();
  const double* partials = reduction.partials + std::size_t{blockIdx.x} * reduction.groups;
  double total = 0;
#pragma unroll 8
  for (int group = threadIdx.x; group < reduction.groups; group += threads) {
    total = combined(total, partials[group], reduction.combine);
  }
  total = combine_in_warp(total, reduction.combine);
  if (threadIdx.x % warp_size == 0) of_warp[threadIdx.x / warp_size] = total;
  __syncthreads();
  if (threadIdx.x >= warp_size) return;
  total = combine_in_warp(of_warp[threadIdx.x], reduction.combine);
  if (threadIdx.x > 0) return;
  double& result = reduction.results[blockIdx.x];
  result = reduction.continues ? combined(result, total, reduction.combine) : total;
}

}  // namespace

void combine_partials(const Queue& queue, const Reduction& reduction) {
  launch<combine_one_value_per_block>(queue, {unsigned(reduction.values), threads}, reduction);
}

}  // namespace quarkline::cuda
