#pragma once

#include "quarkline/gauge/paths.hpp"

namespace quarkline {

/// TA(Z)
struct ProjectToAlgebra : InDouble {
  FieldView z;
  FieldView projected;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    store<Links>(projected, site, mu, as_matrix(traceless_antihermitian(load<Links>(z, site, mu))));
  }
};

struct RotateLinks : InDouble {
  FieldView links;
  FieldView momenta;
  double time;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    const auto x =
        broadcast<NumberOf<Site>>(time) * traceless_antihermitian(load<Links>(momenta, site, mu));
    store<Links>(links, site, mu, exponential(x) * load<Links>(links, site, mu));
  }
};

/// TA(C U^+), where C is the weighted sum of the staples of all loops through a link.
struct LoopForce : InBricks<> {
  Su3Links links;
  FieldView force;
  double plaquette;
  double rectangle;
  double parallelogram;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const Step mu{site.column, 1};
    auto around =
        broadcast<N>(plaquette) * staple_sum(links, site, mu.mu, {true, true, true, true});
    // The staples of five links are (a, b, mu, -a, -b), and six of them share each first link.
    const int first_steps = rectangle == 0 && parallelogram == 0 ? 0 : 7;
    QL_ROLLED
    for (int i = 0; i < first_steps; ++i) {
      const Step a = i == 6 ? -mu : step_across(mu.mu, i);
      const Site corner = site.step(a.mu, a.sign);
      Matrix<N> rest{};
      QL_ROLLED
      for (int j = 0; j < 6; ++j) {
        // The step back along a would make no loop, so mu takes its place.
        const Step b = i < 6 && j == (i ^ 1) ? mu : step_across(mu.mu, j);
        const double weight = i == 6 || j / 2 == i / 2 ? rectangle : parallelogram;
        if (weight != 0) rest += broadcast<N>(weight) * path(links, corner, b, mu, -a, -b);
      }
      AnyLinks::accumulate(around, path(links, site, a), rest);
    }
    const auto loops = around * adjoint(links(site, mu.mu));
    store<Links>(force, site, mu.mu, as_matrix(traceless_antihermitian(loops)));
  }
};

}  // namespace quarkline
