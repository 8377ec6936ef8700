#pragma once

#include "quarkline/gauge/descent.hpp"
#include "quarkline/gauge/paths.hpp"
#include "quarkline/lattice/work.hpp"

namespace quarkline {

using Generators = Format<F64, 4>;

/// U -> exp(X) U. The force is that of the plaquettes, unless `moved` holds one already.
template <bool ForceIsStored>
struct MoveLinks : InBricks<128, BrickShape{.sites = 64, .columns = 4}> {
  Su3Links links;
  FieldView moved;
  Exponent exponent;
  Directions directions;

  template <class Site>
  QL_INLINE auto force(const Site& site, int mu) const {
    if constexpr (ForceIsStored) {
      return load<Links>(moved, site, mu);
    } else {
      const auto around = staple_sum(links, links, site, mu, directions);
      return around * adjoint(links(site, mu));
    }
  }

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const int mu = site.column;
    if (!directions[mu]) return;
    auto x = broadcast<N>(exponent.force_weight) * traceless_antihermitian(force(site, mu));
    if (exponent.earlier.data != nullptr) {
      x += broadcast<N>(exponent.earlier_weight) * load<Generators>(exponent.earlier, site, mu);
    }
    if (exponent.kept.data != nullptr) store<Generators>(exponent.kept, site, mu, x, true);
    store_two_rows(moved, site, mu, exponential(x) * links(site, mu), true);
  }
};

/// (1 + D_mu^2 / 12) Z_mu, with the covariant second difference along the link.
struct ZeuthenForce : InBricks<> {
  Su3Links links;
  FieldView force;
  FieldView corrected;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const int mu = site.column;
    Matrix<N> sum = broadcast<N>(10) * load<Links>(force, site, mu);
    QL_ROLLED
    for (int sign = -1; sign <= 1; sign += 2) {
      Site neighbour = site;
      const auto u = take_step(links, neighbour, {mu, sign});
      sum += u * link(force, neighbour, mu) * adjoint(u);
    }
    store<Links>(corrected, site, mu, broadcast<N>(1.0 / 12) * sum);
  }
};

/// How far a Runge-Kutta step with the exponents X0, X1, X2 is from the second-order step that
/// shares its forces: the largest -tr D^2 / 2 of D = 3/4 X0 - 5/4 X1 + X2.
struct StepError : InDouble {
  static constexpr int results = 1;
  static constexpr Combine combine = Combine::maximum;
  std::array<FieldView, 3> exponents;
  Box own_box;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const auto x = [&](int stage) { return load<Generators>(exponents[stage], site, site.column); };
    const N error = half_square(broadcast<N>(0.75) * x(0) - broadcast<N>(1.25) * x(1) + x(2));
    return std::array{select(inside(own_box, site), error, N{})};
  }
};

}  // namespace quarkline
