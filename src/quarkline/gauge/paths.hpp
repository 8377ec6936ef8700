#pragma once

#include "quarkline/algebra/generator.hpp"
#include "quarkline/gauge/path.hpp"
#include "quarkline/lattice/access.hpp"

// Products of links within a kernel, which runs on a Border's grown lattice.

namespace quarkline {

/// Reads links that may be any matrices.
struct AnyLinks {
  FieldView field;

  template <class N>
  QL_INLINE static Matrix<N> whole(const Matrix<N>& product) {
    return product;
  }
  template <class Site>
  QL_INLINE auto operator()(const Site& site, int column) const {
    return link(field, site, column);
  }
};

/// Reads links that are in SU(3) or zero. Only two rows are loaded, and only two are multiplied.
struct Su3Links {
  FieldView field;

  template <class N>
  QL_INLINE static Matrix<N> whole(const Matrix<N>& product) {
    return completed(product);
  }
  template <class Site>
  QL_INLINE auto operator()(const Site& site, int column) const {
    return completed(link(field, site, column));
  }
};

/// The link along a step, which moves the site to its end.
template <class Reader, class Site>
QL_INLINE auto take_step(const Reader& u, Site& site, Step step) {
  Site owner = site;
  site = site.step(step.mu, step.sign);
  if (step.sign < 0) owner = site;
  const auto forward = u(owner, step.mu);
  return step.sign > 0 ? forward : adjoint(forward);
}

template <class Reader, class Site, class... Steps>
QL_INLINE auto path(const Reader& u, Site site, Step first, Steps... rest) {
  auto product = take_step(u, site, first);
  ((product = product * take_step(u, site, rest)), ...);
  return Reader::whole(product);
}

/// Where the staples in direction nu find their links: the columns for their sides and middles.
struct Staple {
  int nu;
  int side;
  int middle;
};

/// The two paths (nu, mu, -nu) and (-nu, mu, nu).
template <class Reader, class Site>
QL_INLINE auto staples(const Reader& sides, const Reader& middles, const Site& site, int mu,
                       const Staple& staple) {
  const auto [nu, side, middle] = staple;
  const Site above = site.step(nu, 1);
  const Site below = site.step(nu, -1);
  return Reader::whole(sides(site, side) * middles(above, middle) *
                       adjoint(sides(site.step(mu, 1), side))) +
         Reader::whole(adjoint(sides(below, side)) * middles(below, middle) *
                       sides(below.step(mu, 1), side));
}

/// The n-th of the three directions other than mu.
constexpr int other_direction(int mu, int n) { return n < mu ? n : n + 1; }

/// All staples of the link U_mu(x) that lie in the given directions.
template <class Reader, class Site>
QL_INLINE auto staple_sum(const Reader& u, const Site& site, int mu, const Directions& directions) {
  Matrix<NumberOf<Site>> sum{};
  QL_ROLLED
  for (int n = 0; n < 3; ++n) {
    const int nu = other_direction(mu, n);
    if (directions[nu]) sum += staples(u, u, site, mu, {nu, nu, mu});
  }
  return sum;
}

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
