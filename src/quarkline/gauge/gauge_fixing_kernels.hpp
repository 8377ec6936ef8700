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
struct RelaxGauge : InDouble {
  GaugeFunctional functional;
  double omega;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const auto around = functional.surroundings(site);
    auto g = functional.g(site, 0);
    // This is best^omega for small angles, and never turns so far as to lower the functional.
    rotate_in_subgroups(g, around, [&](int, const Su2<N>& best, const N&) {
      const N cosine = larger(best.a.re, N{});
      const N stretch = 1 + (omega - 1) * cosine * cosine;
      const Su2<N> far{{best.a.re, stretch * best.a.im}, stretch * best.b};
      const N unit = 1 / square_root(norm2(far.a) + norm2(far.b));
      return Su2<N>{unit * far.a, unit * far.b};
    });
    store<Links>(functional.g.field, site, 0, reunitarised(g));
  }
};

/// tr D D^+ for the divergence D, and Re tr of the links that leave the site.
struct GaugeQuality : InDouble {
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

struct TransformLinks : InDouble {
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
