#pragma once

#include "quarkline/lattice/access.hpp"

// A CPU overlaps a hop's arithmetic with its loads only if each of the eight steps asks for an
// equal share of what the next block of sites will need.

namespace quarkline {

inline constexpr int prefetch_parts = 2 * dimensions;

template <int Mu, int Distance>
inline constexpr int prefetch_part = step_slot(Mu, Distance) % prefetch_parts;

/// A colour vector is too short to be worth dividing.
template <class F>
inline constexpr bool is_prefetched_whole = F::size == 3;

template <class F, int Part, class Site>
QL_INLINE void prefetch_share(const FieldView& field, const Site& site, int column) {
  constexpr int parts = is_prefetched_whole<F> ? 1 : prefetch_parts;
  if (Part < parts) prefetch_next<F, Part, parts>(field, site, column);
}

/// Leaves out the neighbours in x, which the sites before have just read.
template <class F, int Mu, int Distance, class Site>
QL_INLINE void prefetch_neighbours(const FieldView& in, const Site& site, int column) {
  if constexpr (is_prefetched_whole<F>) {
    if (Mu > 0) prefetch_next<F>(in, site.step(Mu, Distance), column);
  } else {
    static_for<dimensions - 1>([&](auto nu) {
      prefetch_share<F, prefetch_part<Mu, Distance>>(in, site.step(nu + 1, Distance), column);
      prefetch_share<F, prefetch_part<Mu, Distance>>(in, site.step(nu + 1, -Distance), column);
    });
  }
}

}  // namespace quarkline
