#pragma once

#include "quarkline/algebra/generator.hpp"
#include "quarkline/gauge/path.hpp"
#include "quarkline/lattice/access.hpp"
#include "quarkline/lattice/bricks.hpp"

// Products of links within a kernel, which runs on a Border's grown lattice.

namespace quarkline {

/// Reads links that may be any matrices.
struct AnyLinks {
  FieldView field;

  template <class N>
  QL_INLINE static Matrix<N> whole(const Matrix<N>& product) {
    return product;
  }
  /// sum += a b
  template <class N>
  QL_INLINE static void accumulate(Matrix<N>& sum, const Matrix<N>& a, const Matrix<N>& b) {
    QL_UNROLL
    for (int i = 0; i < 9; ++i) {
      sum.set_row(i / 3, add_product(sum.row(i / 3), a[i], b.row(i % 3)));
    }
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
  template <class N>
  QL_INLINE static void accumulate(Matrix<N>& sum, const Matrix<N>& a, const Matrix<N>& b) {
    const Matrix<N> p = a * b;
    QL_UNROLL
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      sum(0, i) = sum(0, i) + p(0, i);
      sum(1, i) = sum(1, i) + p(1, i);
      sum(2, i) =
          conj(add_product(add_product(conj(sum(2, i)), p(0, j), p(1, k)), -p(0, k), p(1, j)));
    }
  }
  template <class Site>
  QL_INLINE auto operator()(const Site& site, int column) const {
    // Not link(), which would have a CPU fetch the third row too.
    static_for<2>([&](auto row) { prefetch_next<Links, 3>(field, site, column, row); });
    return completed(site.aligned(load<Links>(field, site, column)));
  }
};

/// Stores what Su3Links reads.
template <class Site>
QL_INLINE void store_two_rows(const FieldView& field, const Site& site, int column,
                              const Matrix<NumberOf<Site>>& u, bool streaming = false) {
  const auto rows = Tensor<NumberOf<Site>, 6>::from([&](int i) { return u[i]; });
  site.template write_start<18>(records(field, site, column), encode<double>(rows), streaming);
}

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

/// One or two steps.
template <int Count, class Site>
QL_INLINE Site steps_from(const Site& site, int mu, int sign) {
  return Count == 1 ? site.step(mu, sign) : site.step(mu, sign).step(mu, sign);
}

/// Adds the path (nu, mu, -nu), or with a negative sign (-nu, mu, nu), to a sum. Its sides and its
/// middle span so many sites.
template <int Height = 1, int Length = 1, class Reader, class Site>
QL_INLINE void add_staple(Matrix<NumberOf<Site>>& sum, const Reader& sides, const Reader& middles,
                          const Site& site, int mu, const Staple& staple, int sign) {
  const auto [nu, side, middle] = staple;
  if (sign > 0) {
    Reader::accumulate(sum, sides(site, side) * middles(steps_from<Height>(site, nu, 1), middle),
                       adjoint(sides(steps_from<Length>(site, mu, 1), side)));
  } else {
    const Site below = steps_from<Height>(site, nu, -1);
    Reader::accumulate(sum, adjoint(sides(below, side)) * middles(below, middle),
                       sides(steps_from<Length>(below, mu, 1), side));
  }
}

/// The n-th of the three directions other than mu.
constexpr int other_direction(int mu, int n) { return n < mu ? n : n + 1; }

/// The n-th of the six steps that are not along mu.
constexpr Step step_across(int mu, int n) { return {other_direction(mu, n / 2), 1 - n % 2 * 2}; }

/// All staples of the link U_mu(x) that lie in the given directions.
template <int Height = 1, int Length = 1, class Reader, class Site>
QL_INLINE auto staple_sum(const Reader& sides, const Reader& middles, const Site& site, int mu,
                          const Directions& directions) {
  Matrix<NumberOf<Site>> sum{};
  QL_ROLLED
  for (int n = 1; n < dimensions; ++n) {
    // In this order, the two links of a plane are at work on it at once, and share its loads.
    const int nu = mu ^ n;
    if (!directions[nu]) continue;
    add_staple<Height, Length>(sum, sides, middles, site, mu, {nu, nu, mu}, 1);
    add_staple<Height, Length>(sum, sides, middles, site, mu, {nu, nu, mu}, -1);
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
