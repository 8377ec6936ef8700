#pragma once

#include "quarkline/algebra/random.hpp"
#include "quarkline/lattice/access.hpp"

namespace quarkline {

/// Multiplies by a product of one factor for each coordinate.
struct ApplyProfile {
  FieldKind kind;
  FieldView field;
  const Complex<double>* factors;  ///< For each x of the whole lattice, and then each y, z and t.
  bool to_unit_vectors;            ///< Column c is taken to hold 1 in component c.

  void select_variant(const auto& body) const {
    choose<Format<F64, 3>, Format<F64, 12>, Links>(kind, body);
  }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    Complex<N> product = spread<N>({1, 0});
    const Complex<double>* of_axis = factors;
    QL_ROLLED
    for (int mu = 0; mu < dimensions; ++mu) {
      const auto x = global_coordinate(site, mu);
      const auto [re, im] = Site::template gather<double, 2>(
          reinterpret_cast<const std::byte*>(of_axis), sizeof(*of_axis), x, x >= 0);
      product = product * Complex<N>{re, im};
      of_axis += site.map->global_extents[mu];
    }
    using Value = Tensor<N, F::size>;
    const Value value =
        to_unit_vectors
            ? Value::from([&](int i) { return spread<N>({i == site.column ? 1. : 0., 0}); })
            : load<F>(field, site, site.column);
    store<F>(field, site, site.column, where(norm2(product) == 0, Value{}, product * value));
  }
};

/// Random roots of unity. Each column takes its own spins and colours of the same noise.
struct FillRootsOfUnity {
  FieldKind kind;
  FieldView field;
  std::uint64_t seed;
  std::uint32_t hit;
  int roots;           ///< 2 or 4.
  int spin_columns;    ///< 4 if diluted, or else 1.
  int colour_columns;  ///< 3 if diluted, or else 1.

  void select_variant(const auto& body) const {
    choose<Format<F64, 3>, Format<F64, 12>>(kind, body);
  }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const auto index = global_index(site);
    Tensor<N, F::size> noise{};
    QL_ROLLED
    for (int l = 0; l < lane_count<N>; ++l) {
      RandomStream random(seed, lane(index, l), RandomUse::source, hit);
      // One number has random bits for all components.
      const auto bits = static_cast<std::uint32_t>(random.uniform()[0] * 0x1p32);
      for (int i = 0; i < F::size; ++i) {
        if (i / 3 % spin_columns * colour_columns + i % colour_columns != site.column) continue;
        const double sign = (bits >> 2 * i & 1) == 0 ? 1 : -1;
        const bool real = roots == 2 || (bits >> 2 * i & 2) == 0;
        set_lane(noise[i], l, {real ? sign : 0, real ? 0 : sign});
      }
    }
    store<F>(field, site, site.column, noise);
  }
};

}  // namespace quarkline
