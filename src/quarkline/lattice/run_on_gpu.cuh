#pragma once

#include <algorithm>

#include "quarkline/device/cuda/launch.cuh"
#include "quarkline/lattice/thread_site.cuh"
#include "quarkline/lattice/work.hpp"

namespace quarkline {

/// Combines what the threads of a warp have returned, as the partial results of one group.
template <class Variant, class Kernel, class Result, class Site>
QL_INLINE void leave_partials(const Work& work, const Result& values, const Site& site,
                              unsigned group) {
  constexpr int count = std::tuple_size_v<Result>;
  const int thread = threadIdx.x % cuda::warp_size;
  typename Result::value_type own{};
  QL_UNROLL
  for (int k = 0; k < count; ++k) {
    // Each thread keeps one total, so that a warp finds the places of up to 32 at once.
    const int place = k % cuda::warp_size;
    const auto total = cuda::combine_in_warp(values[k], combine_of<Kernel>);
    if (thread == place) own = total;
    if ((k + 1 < count && place + 1 < cuda::warp_size) || thread > place) continue;
    double* partials =
        partials_of<Variant, count>(work, site.column, site.layer, k - place + thread);
    if (partials != nullptr) partials[group] = own;
  }
}

/// Sites run along x of a block and tiles of columns along y. Consecutive blocks take the other
/// columns of the same sites, which then find their links in the cache.
template <class Variant, class Kernel>
__global__ void __maxnreg__(registers_of<Variant>)
    run_threads(const __grid_constant__ Work work, const __grid_constant__ Kernel kernel,
                unsigned column_blocks) {
  using Site = ThreadSite<typename Variant::Real>;
  using Result = decltype(kernel(Variant{}, std::declval<Site>()));
  constexpr int tile = tile_of<Variant>;
  const unsigned block = work.backward ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
  const unsigned site_block = column_blocks == 1 ? block : block / column_blocks;
  const unsigned position = site_block * blockDim.x + threadIdx.x;
  const int column = ((block - site_block * column_blocks) * blockDim.y + threadIdx.y) * tile;
  const bool active = position < work.list.sites && column < columns_seen<Variant>(work);
  const int layer = is_flat<Variant> ? 0 : blockIdx.z;
  if (!work.independent) cuda::wait_for_earlier_kernels();
  const unsigned index =
      work.list.packets == nullptr || !active
          ? position
          : work.list.packets[position / gpu_packet_sites] + position % gpu_packet_sites;
  const Site site(work.map, index, work.first_parity + blockIdx.y, column, layer);

  if constexpr (std::is_void_v<Result>) {
    static_assert(!shares_layers<Variant>);
    if (active) kernel(Variant{}, site);
    if (work.independent) cuda::wait_for_earlier_kernels();
  } else {
    Result values{};
    if (active) {
      values = kernel(Variant{}, site);
    } else if constexpr (shares_layers<Variant>) {
      __barrier_sync(0);
    }
    if (work.independent) cuda::wait_for_earlier_kernels();
    const Reduction& reduction = work.reduction;
    const unsigned warp = position / cuda::warp_size;
    if (reduction.partials == nullptr || warp >= work.groups_per_parity) return;
    // A warp of two short rows takes the place of its first row in the first half of a group, and
    // that of its second row in the other. Both rows add to the same sums.
    Site reporting = site;
    if (shares_layers<Variant> && blockDim.x < cuda::warp_size)
      reporting.column += (int(site_block % 2) - int(threadIdx.y % 2)) * tile;
    leave_partials<Variant, Kernel>(work, values, reporting,
                                    blockIdx.y * work.groups_per_parity + warp);
  }
}

template <Target, class Variant, class Kernel>
void run_variant(const Queue& queue, const Work& work, const Kernel& kernel) {
  const auto blocks = [](int items, int per_block) { return (items + per_block - 1) / per_block; };
  const int tiles = blocks(columns_seen<Variant>(work), tile_of<Variant>);
  const int most_rows =
      shares_layers<Variant> ? work.layers / tile_of<Variant> : tiles_per_block_of<Variant>;
  const int column_blocks = blocks(tiles, most_rows);
  const int rows = blocks(tiles, column_blocks);
  // Small blocks spread a small lattice over all multiprocessors.
  int sites = work.list.sites < 16384 || rows > 1 ? 32 : 128;
  // Several short blocks fit where one long one would leave a multiprocessor idle at its barrier.
  if constexpr (shares_layers<Variant>) sites = rows % 2 == 0 && rows > 2 ? 16 : 32;
  const int site_blocks = blocks(work.groups_per_parity * cuda::warp_size, sites);
  cuda::Shape shape{
      .grid = dim3(site_blocks * column_blocks, work.parities, layers_seen<Variant>(work)),
      .block = dim3(sites, rows)};
  if constexpr (shares_layers<Variant>)
    shape.shared_bytes = sites * work.layers * Variant::shared_bytes;
  cuda::launch<run_threads<Variant, Kernel>>(queue, shape, work, kernel, unsigned(column_blocks));
}

}  // namespace quarkline
