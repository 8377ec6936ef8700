#pragma once

#include "quarkline/lattice/access.hpp"

// A CPU overlaps a hop's arithmetic with its loads only if each of the eight steps asks for an
// equal share of what the next block of sites will need.

namespace quarkline {

inline constexpr int prefetch_parts = 2 * dimensions;

constexpr int prefetch_part(int mu, int distance) {
  return step_slot(mu, distance) % prefetch_parts;
}

/// A colour vector is too short to be worth dividing.
template <class F>
inline constexpr bool is_prefetched_whole = F::size == 3;

template <class F, class Site>
QL_INLINE void prefetch_share(const FieldView& field, const Site& site, int column, int part) {
  constexpr int parts = is_prefetched_whole<F> ? 1 : prefetch_parts;
  if (part < parts) prefetch_next<F, parts>(field, site, column, part);
}

/// Leaves out the neighbours in x, which the sites before have just read.
template <class F, class Site>
QL_INLINE void prefetch_neighbours(const FieldView& in, const Site& site, int mu, int distance,
                                   int column) {
  if constexpr (is_prefetched_whole<F>) {
    if (mu > 0) prefetch_next<F>(in, site.step(mu, distance), column);
  } else {
    static_for<dimensions - 1>([&](auto nu) {
      prefetch_share<F>(in, site.step(nu + 1, distance), column, prefetch_part(mu, distance));
      prefetch_share<F>(in, site.step(nu + 1, -distance), column, prefetch_part(mu, distance));
    });
  }
}

}  // namespace quarkline
