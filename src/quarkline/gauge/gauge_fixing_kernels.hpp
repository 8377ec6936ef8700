#pragma once

#include "quarkline/algebra/su2.hpp"
#include "quarkline/gauge/paths.hpp"

// While the gauge is sought, only the transformation g changes, so the links gather no rounding.

namespace quarkline {

struct GaugeFunctional {
  Su3Links links;
  Su3Links g;
  int directions;

  /// The K for which g(x) K^+ is the sum of the transformed links that leave x.
  template <class Site>
  QL_INLINE auto surroundings(const Site& site) const {
    Matrix<NumberOf<Site>> sum{};
    QL_ROLLED
    for (int n = 0; n < 2 * directions; ++n) {
      Site neighbour = site;
      const auto u = take_step(links, neighbour, {n / 2, n % 2 == 0 ? 1 : -1});
      sum += completed(g(neighbour, 0) * adjoint(u));
    }
    return sum;
  }
};

/// Moves g past its local optimum, on one parity.
struct RelaxGauge : InBricks<> {
  GaugeFunctional functional;
  double omega;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const auto around = functional.surroundings(site);
    const auto g = functional.g(site, 0);
    // Overrelaxing each subgroup by itself, or after one round only, overshoots where they overlap.
    auto best = g;
    QL_ROLLED
    for (int round = 0; round < 2; ++round) climb(best, around);
    store<Links>(functional.g.field, site, 0, reunitarised(g + broadcast<N>(omega) * (best - g)));
  }
};

/// tr D D^+ for the divergence D, and Re tr of the links that leave the site.
struct GaugeQuality : InBricks<> {
  static constexpr int results = 2;
  GaugeFunctional functional;
  Box own_box;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const auto around = functional.surroundings(site);
    const auto leaving = functional.g(site, 0) * adjoint(around);
    const auto own = inside(own_box, site);
    return std::array{select(own, N{2 * half_square(traceless_antihermitian(leaving))}, N{}),
                      select(own, trace(leaving).re, N{})};
  }
};

struct TransformLinks : InBricks<> {
  FieldView links;
  FieldView g;
  FieldView transformed;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    store<Links>(transformed, site, mu,
                 link(g, site, 0) * link(links, site, mu) * adjoint(link(g, site.step(mu, 1), 0)));
  }
};

}  // namespace quarkline
