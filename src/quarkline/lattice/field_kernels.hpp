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
    const auto current = load<F>(field, site, site.column);
    if (into_field) {
      const auto values =
          Site::template gather<double, 2 * F::size>(first, columns * record, slot, wanted);
      store<F>(field, site, site.column, where(wanted, decode<double>(values), current));
    } else {
      Site::template scatter<double>(first, columns * record, slot, wanted,
                                     encode<double>(current));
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
