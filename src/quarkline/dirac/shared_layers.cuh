#pragma once

#include "quarkline/dirac/layer_product.hpp"

namespace quarkline {

/// Applies a LayerProduct to spinors that are in registers. Along y, the threads of the block hold
/// all layers of a column, which they exchange through shared memory.
template <class V, class Site, class N, std::size_t Tile>
QL_INLINE void mix_in_block(const LayerProduct& product, const Site& site,
                            std::array<Spinor<N>, Tile>& spinors) {
  extern __shared__ uint4 shared_chunks[];
  constexpr int count = sizeof(Spinor<N>) / sizeof(uint4);
  const auto chunk = [](int layer, int i) -> uint4& {
    return shared_chunks[(layer * blockDim.x + threadIdx.x / 8 * 8) * count + threadIdx.x % 8 +
                         8 * i];
  };
  const int first = threadIdx.y * Tile;
  uint4 chunks[Tile * count];
  memcpy(chunks, &spinors, sizeof(chunks));
  QL_UNROLL
  for (int i = 0; i < Tile * count; ++i) chunk(first + i / count, i % count) = chunks[i];

  if (product.clover.words.data != nullptr) {
    product.start<V>(site, spinors);
  } else {
    spinors = {};
  }
  __barrier_sync(0);
  product.add<V>(spinors, first, [&](int layer) {
    QL_UNROLL
    for (int i = 0; i < count; ++i) chunks[i] = chunk(layer, i);
    Spinor<N> psi;
    memcpy(&psi, chunks, sizeof(psi));
    return psi;
  });
}

}  // namespace quarkline
