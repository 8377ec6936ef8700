#pragma once

#include "quarkline/lattice/bricks.hpp"
#include "quarkline/lattice/run_on_gpu.cuh"

namespace quarkline {

template <class Variant, class Kernel>
__global__ void __maxnreg__(registers_of<Variant>)
    run_brick(const __grid_constant__ Work work, const __grid_constant__ Kernel kernel,
              const __grid_constant__ BrickOrder order, Divisor by_column_blocks,
              unsigned column_blocks) {
  using Site = ThreadSite<double>;
  using Result = decltype(kernel(Variant{}, std::declval<Site>()));
  const unsigned block = work.backward ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
  const unsigned brick = quotient(block, by_column_blocks);
  const unsigned position = brick * blockDim.x + threadIdx.x;
  const int column = (block - brick * column_blocks) * blockDim.y + threadIdx.y;
  const bool active = position < work.list.sites * work.parities && column < work.columns;
  const unsigned found = order.site_at(position);
  const Site site(work.map, found % (1U << BrickOrder::parity_bit),
                  work.first_parity + (found >> BrickOrder::parity_bit), column, 0);
  cuda::wait_for_earlier_kernels();

  if constexpr (std::is_void_v<Result>) {
    if (active) kernel(Variant{}, site);
  } else {
    Result values{};
    if (active) values = kernel(Variant{}, site);
    const unsigned warp = position / cuda::warp_size;
    if (warp < work.reduction.groups) leave_partials<Variant, Kernel>(work, values, site, warp);
  }
}

template <Target, class Variant, class Kernel>
  requires requires { Variant::bricks; }
void run_variant(const Queue& queue, const Work& work, const Kernel& kernel) {
  constexpr BrickShape shape = Variant::bricks;
  const auto blocks = [](int items, int per_block) { return (items + per_block - 1) / per_block; };
  int columns = shape.columns;
  while (work.columns % columns != 0) --columns;
  const int column_blocks = work.columns / columns;
  const int bricks = blocks(work.groups_per_parity * work.parities, shape.sites / cuda::warp_size);
  const int grid = blocks(bricks * column_blocks, shape.cluster) * shape.cluster;
  cuda::launch<run_brick<Variant, Kernel>>(
      queue, {unsigned(grid), dim3(shape.sites, columns), unsigned(shape.cluster)}, work, kernel,
      BrickOrder(work, shape), divisor(column_blocks), unsigned(column_blocks));
}

}  // namespace quarkline
