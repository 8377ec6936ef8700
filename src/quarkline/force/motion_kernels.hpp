#pragma once

#include "quarkline/gauge/paths.hpp"

namespace quarkline {

/// TA(Z), or with links TA(U Z^+).
struct ProjectToAlgebra : InDouble {
  FieldView z;
  FieldView links;
  FieldView projected;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    auto m = load<Links>(z, site, mu);
    if (links.data != nullptr) m = load<Links>(links, site, mu) * adjoint(m);
    store<Links>(projected, site, mu, as_matrix(traceless_antihermitian(m)));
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
  FieldView force;  ///< With a weight for rectangles, it comes with their C U^+.
  double plaquette;
  double rectangle;
  double parallelogram;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const Step mu{site.column, 1};
    auto around =
        broadcast<N>(plaquette) * staple_sum(links, site, mu.mu, {true, true, true, true});
    const int parallelograms = parallelogram == 0 ? 0 : 24;
    QL_ROLLED
    for (int n = 0; n < parallelograms; ++n) {
      const Step nu{other_direction(mu.mu, n / 8), 1 - n / 4 % 2 * 2};
      const Step rho{other_direction(mu.mu, (n / 8 + 1 + n / 2 % 2) % 3), 1 - n % 2 * 2};
      around += broadcast<N>(parallelogram) * path(links, site, nu, rho, mu, -nu, -rho);
    }
    auto loops = around * adjoint(links(site, mu.mu));
    if (rectangle != 0) loops += broadcast<N>(rectangle) * load<Links>(force, site, mu.mu);
    store<Links>(force, site, mu.mu, as_matrix(traceless_antihermitian(loops)));
  }
};

}  // namespace quarkline
