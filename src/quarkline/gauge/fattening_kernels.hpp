#pragma once

#include "quarkline/gauge/paths.hpp"

// With S_nu[X] for the two staples around X, and nu, rho, sigma all different, the fat link is
//   c1 U + sum_nu S_nu[ c3 U + sum_rho S_rho[ c5 U + c7 S_sigma[U] ] ] + Lepage's term,
// which the three kernels below evaluate from the inside out, for one direction mu. The fields
// between them have one column for each other direction.

namespace quarkline {

struct InnerStaples : InDouble {
  FieldView links;
  FieldView inner;
  int mu;
  double c5;
  double c7;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const int sigma = other_direction(mu, site.column);
    store<Links>(inner, site, site.column,
                 broadcast<N>(c5) * link(links, site, mu) +
                     broadcast<N>(c7) * staples(links, site, mu, sigma, links, mu));
  }
};

struct MiddleStaples : InDouble {
  FieldView links;
  FieldView inner;
  FieldView middle;
  int mu;
  double c3;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    auto sum = broadcast<NumberOf<Site>>(c3) * link(links, site, mu);
    QL_ROLLED
    for (int turn = 1; turn <= 2; ++turn) {
      const int rho = other_direction(mu, (site.column + turn) % 3);
      sum += staples(links, site, mu, rho, inner, (site.column + 3 - turn) % 3);
    }
    store<Links>(middle, site, site.column, sum);
  }
};

struct OuterStaples : InDouble {
  FieldView links;
  FieldView middle;
  FieldView fat;
  int mu;
  double c1;
  double lepage;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    auto sum = broadcast<N>(c1) * link(links, site, mu);
    QL_ROLLED
    for (int n = 0; n < 3; ++n) sum += staples(links, site, mu, other_direction(mu, n), middle, n);
    const int straight_paths = lepage != 0 ? 6 : 0;
    QL_ROLLED
    for (int n = 0; n < straight_paths; ++n) {
      const Step nu{other_direction(mu, n / 2), n % 2 == 0 ? 1 : -1};
      sum += broadcast<N>(lepage) * path(links, site, nu, nu, Step{mu, 1}, -nu, -nu);
    }
    store<Links>(fat, site, mu, sum);
  }
};

struct NaikLinks : InDouble {
  FieldView links;
  FieldView naik;
  double coefficient;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const Step mu{site.column, 1};
    store<Links>(naik, site, site.column,
                 broadcast<NumberOf<Site>>(coefficient) * path(links, site, mu, mu, mu));
  }
};

}  // namespace quarkline
