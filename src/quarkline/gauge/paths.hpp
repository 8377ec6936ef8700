#pragma once

#include "quarkline/lattice/access.hpp"

// Products of links. A kernel that uses them runs on a Border's grown lattice.

namespace quarkline {

struct Step {
  int mu;
  int sign;
  QL_INLINE Step operator-() const { return {mu, -sign}; }
};

/// The link along a step, which moves the site to its end.
template <class Site>
QL_INLINE Matrix<NumberOf<Site>> take_step(const FieldView& links, Site& site, Step step) {
  const Site from = site;
  site = site.step(step.mu, step.sign);
  const auto u = link(links, step.sign > 0 ? from : site, step.mu);
  return step.sign > 0 ? u : adjoint(u);
}

template <class Site, class... Steps>
QL_INLINE Matrix<NumberOf<Site>> path(const FieldView& links, Site site, Step first,
                                      Steps... rest) {
  auto product = take_step(links, site, first);
  ((product = product * take_step(links, site, rest)), ...);
  return product;
}

/// The two paths (nu, mu, -nu) and (-nu, mu, nu), with a column of `middle` as their mu link.
template <class Site>
QL_INLINE Matrix<NumberOf<Site>> staples(const FieldView& links, const Site& site, int mu, int nu,
                                         const FieldView& middle, int column) {
  const Site above = site.step(nu, 1);
  const Site below = site.step(nu, -1);
  return link(links, site, nu) * link(middle, above, column) *
             adjoint(link(links, site.step(mu, 1), nu)) +
         adjoint(link(links, below, nu)) * link(middle, below, column) *
             link(links, below.step(mu, 1), nu);
}

/// The n-th of the three directions other than mu.
QL_INLINE int other_direction(int mu, int n) { return n < mu ? n : n + 1; }

/// The six planes mu < nu, in the order xy, xz, yz, xt, yt, zt.
struct Plane {
  int mu;
  int nu;
};
inline constexpr int planes = 6;
constexpr Plane plane(int n) {
  const int nu = 1 + (n >= 1) + (n >= 3);
  return {n - nu * (nu - 1) / 2, nu};
}

}  // namespace quarkline
