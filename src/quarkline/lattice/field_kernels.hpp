#pragma once

#include "quarkline/algebra/random.hpp"
#include "quarkline/lattice/access.hpp"
#include "quarkline/lattice/work.hpp"

namespace quarkline {

/// Moves a box of sites to or from plain doubles, indexed [t][z][y][x][column][component].
struct CopyBox {
  FormatChoice format;
  FieldView field;
  int columns;
  Box box;
  std::byte* plain;
  bool into_field;

  void select_variant(const auto& body) const { format.in_double(body); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    const auto wanted = inside(box, site);
    if (!any(wanted)) return;
    constexpr std::size_t record = F::size * sizeof(Complex<double>);
    std::byte* first = plain + site.column * record;
    const auto slot = index_in(box, site);
    if constexpr (!gpu_target) prefetch_next_line<record>(first, slot, wanted);
    if (into_field) {
      auto values = decode<double>(
          Site::template gather<double, 2 * F::size>(first, columns * record, slot, wanted));
      if (any(!wanted)) values = where(wanted, values, load<F>(field, site, site.column));
      store<F>(field, site, site.column, values);
    } else {
      Site::template scatter<double>(first, columns * record, slot, wanted,
                                     encode<double>(load<F>(field, site, site.column)));
    }
  }

  /// A CPU's lanes jump through the plain doubles in a way that its prefetcher does not follow.
  template <std::size_t Record, class Integer>
  QL_INLINE void prefetch_next_line(const std::byte* first, const Integer& slot,
                                    const Integer& wanted) const {
    constexpr std::size_t cache_line = 64;
    asm volatile("");  // Else g++ may find that this function has no effect, and drop it.
    for (int l = 0; l < lane_count<Integer>; ++l) {
      if (wanted[l] == 0) continue;
      const std::size_t ahead = slot[l] + box.upper[0] - box.lower[0];
      QL_UNROLL
      for (std::size_t at = 0; at < Record + cache_line; at += cache_line) {
        __builtin_prefetch(first + ahead * columns * Record + at);
      }
    }
  }
};

struct FillGaussian {
  FormatChoice format;
  FieldView field;
  std::uint64_t seed;

  void select_variant(const auto& body) const { format.in_double(body); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const auto index = global_index(site);
    Tensor<N, F::size> noise{};
    QL_ROLLED
    for (int l = 0; l < lane_count<N>; ++l) {
      RandomStream random(seed, lane(index, l), RandomUse::noise, site.column);
      std::array<Complex<double>, 2> pair{};
      QL_ROLLED
      for (int i = 0; i < F::size; ++i) {
        if (i % 2 == 0) pair = random.gaussian();
        set_lane(noise[i], l, pair[i % 2]);
      }
    }
    store<F>(field, site, site.column, noise);
  }
};

}  // namespace quarkline
