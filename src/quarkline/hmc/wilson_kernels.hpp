#pragma once

#include "quarkline/algebra/gamma.hpp"
#include "quarkline/algebra/outer_product.hpp"
#include "quarkline/gauge/paths.hpp"
#include "quarkline/lattice/work.hpp"

// Derivatives of Re Y^+ M X for Wilson types. That by the links is a matrix Z for each: the change
// under dU = T U is Re tr T Z. That by the field strength is a matrix L, for a change Re tr dF L.

namespace quarkline::hmc {

using Spinors = Format<F64, 12>;

/// Z += weight U tr_spin[ (1 - g_mu) X(x + mu) Y(x)^+ + (1 + g_mu) Y(x + mu) X(x)^+ ]
struct AddHopDerivative : InDouble {
  Su3Links links;
  FieldView x;
  FieldView y;
  FieldView z;
  double weight;
  std::array<Complex<double>, dimensions> phases;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const int mu = site.column;
    const Site ahead = site.step(mu, 1);
    Matrix<N> outer{};
    QL_ROLLED
    for (int sign = -1; sign <= 1; sign += 2) {
      const auto there = half(load<Spinors>(sign < 0 ? x : y, ahead, 0), mu, sign);
      const auto here = half(load<Spinors>(sign < 0 ? y : x, site, 0), mu, sign);
      outer = add_outer_product(outer, ahead.aligned(there), here);
    }
    const auto crosses = global_coordinate(site, mu) == site.map->global_extents[mu] - 1;
    outer = where(crosses, spread<N>(phases[mu]) * outer, outer);
    store<Links>(z, site, mu,
                 load<Links>(z, site, mu) + broadcast<N>(weight) * (links(site, mu) * outer));
  }

  template <class N>
  QL_INLINE static HalfSpinor<N> half(const Spinor<N>& psi, int mu, int sign) {
    HalfSpinor<N> projected{};
    static_for<dimensions>([&](auto direction) {
      if (mu == direction) projected = project<decltype(direction)::value>(psi, broadcast<N>(sign));
    });
    return projected;
  }
};

/// L += weight tr_spin g_mu g_nu X Y^+, summed over the columns of X and Y. It runs on the planes.
struct AddCloverDerivative : InDouble {
  FieldView x;
  FieldView y;
  int columns;
  FieldView l;
  double weight;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    Matrix<N> outer{};
    QL_ROLLED
    for (int c = 0; c < columns; ++c) {
      outer = add_outer_product(outer, times_sigma(load<Spinors>(x, site, c), site.column),
                                load<Spinors>(y, site, c));
    }
    store<Links>(l, site, site.column,
                 load<Links>(l, site, site.column) + broadcast<N>(weight) * outer);
  }

  template <class N>
  QL_INLINE static Spinor<N> times_sigma(const Spinor<N>& psi, int in_plane) {
    Spinor<N> product{};
    static_for<planes>([&](auto n) {
      if (in_plane != n) return;
      static_for<4>([&](auto spin) {
        constexpr Plane p = plane(decltype(n)::value);
        constexpr GammaEntry entry = gamma_entry(p.mu, p.nu, decltype(spin)::value);
        QL_UNROLL
        for (int c = 0; c < 3; ++c) product(spin, c) = times_i<entry.power>(psi(entry.column, c));
      });
    });
    return product;
  }
};

/// A acts on each chirality by itself, so six columns are a basis for both at once.
inline constexpr int chiral_size = 6;

struct SetChiralBasis : InDouble {
  FieldView basis;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    store<Spinors>(basis, site, site.column, Spinor<N>::from([&](int i) {
                     return Complex<N>{broadcast<N>(i % chiral_size == site.column), N{}};
                   }));
  }
};

/// log |det|^2 of a matrix, from its images of the chiral basis. Gram-Schmidt needs no pivots.
struct LogDeterminant : InDouble {
  static constexpr int results = 1;
  FieldView images;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    N product = broadcast<N>(1);
    QL_ROLLED
    for (int chirality = 0; chirality < 2; ++chirality) {
      std::array<HalfSpinor<N>, chiral_size> done{};
      QL_ROLLED
      for (int k = 0; k < chiral_size; ++k) {
        const Spinor<N> image = load<Spinors>(images, site, k);
        auto v = HalfSpinor<N>::from(
            [&](int i) { return chirality == 0 ? image[i] : image[i + chiral_size]; });
        QL_ROLLED
        for (int j = 0; j < k; ++j) v = add_product(v, -dot(done[j], v), done[j]);
        const N square = norm2(v);
        product *= square;
        done[k] = (1 / square_root(square)) * v;
      }
    }
    QL_ROLLED
    for (int i = 0; i < lane_count<N>; ++i) set_lane(product, i, std::log(lane(product, i)));
    return std::array{product};
  }
};

}  // namespace quarkline::hmc
