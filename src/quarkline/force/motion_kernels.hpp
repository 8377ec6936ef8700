#pragma once

#include "quarkline/algebra/generator.hpp"
#include "quarkline/lattice/access.hpp"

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

}  // namespace quarkline
