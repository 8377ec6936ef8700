#pragma once

#include "quarkline/solve/krylov_kernels.hpp"

// BiCGStab(l) of Sleijpen and Fokkema (1993). A cycle is l steps of BiCG, which keep r_i = A^i r
// and u_i = A^i p, and then the polynomial of degree l in A that minimises the residual.

namespace quarkline {

struct BicgstabLState : KrylovState {
  static constexpr int max_degree = 8;
  /// The polynomial is 1 - sum_i gamma_i A^i, and gamma_i is entry i - 1.
  using Polynomial = std::array<Complex<double>, max_degree>;

  int degree;
  int step;
  FieldView shadow;
  std::array<FieldView, max_degree + 1> rs;
  std::array<FieldView, max_degree + 1> us;
  const OverlapSums* of_top;    ///< <shadow, r_i> for the highest i so far.
  const Complex<double>* gram;  ///< <r_i, r_j> for 1 <= i <= l and j <= i, at [column][i - 1][j].
  Polynomial* polynomials;
};

/// r_i -= alpha u_(i+1) and x += alpha p, with alpha = <shadow, r_step> / <shadow, u_(step+1)>.
struct BicgstabLResiduals : BicgstabLState {
  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    const int c = site.column;
    const auto alpha = spread<NumberOf<Site>>(
        quotient_or_zero((step == 0 ? of_r : of_top)[c].product, of_ap[c].product));
    store<Solution<F>>(x, site, c,
                       add_product(load<Solution<F>>(x, site, c), alpha, load<F>(p, site, c)));
    for (int i = 0; i <= step; ++i) {
      store<F>(rs[i], site, c,
               add_product(load<F>(rs[i], site, c), -alpha, load<F>(us[i + 1], site, c)));
    }
  }
};

/// u_i = r_i - beta u_i. After the polynomial, only u_0 is needed.
struct BicgstabLDirections : BicgstabLState {
  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    const int c = site.column;
    const bool last = step == degree - 1;
    const auto beta = spread<NumberOf<Site>>(
        last ? -quotient_or_zero(of_r[c].product, polynomials[c][step] * of_ap[c].product)
             : quotient_or_zero(of_top[c].product, of_ap[c].product));
    for (int i = 0; i <= (last ? 0 : step + 1); ++i) {
      store<F>(us[i], site, c,
               add_product(load<F>(rs[i], site, c), -beta, load<F>(us[i], site, c)));
    }
  }
};

/// One entry of `gram` for each column of the launch.
struct BicgstabLGram : BicgstabLState {
  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const int j = site.column % (degree + 1);
    const int i = site.column / (degree + 1) % degree + 1;
    const int c = site.column / (degree + 1) / degree;
    Complex<NumberOf<Site>> product{};
    if (j <= i) product = dot(load<F>(rs[i], site, c), load<F>(rs[j], site, c));
    return std::array{product.re, product.im};
  }
};

/// Solves sum_j <r_i, r_j> gamma_j = <r_i, r_0> by elimination, once for each column.
struct BicgstabLMinimise : BicgstabLState {
  static void select_variant(const auto& body) { InDouble::select_variant(body); }

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const Complex<double>* products = gram + site.column * degree * (degree + 1);
    std::array<Polynomial, max_degree> lower;
    Polynomial gamma;
    for (int i = 0; i < degree; ++i) {
      gamma[i] = products[i * (degree + 1)];
      for (int j = 0; j <= i; ++j) lower[i][j] = products[i * (degree + 1) + j + 1];
    }
    for (int k = 0; k < degree; ++k) {
      for (int i = k + 1; i < degree; ++i) {
        const Complex<double> factor = reciprocal_or_zero(lower[k][k].re) * lower[i][k];
        gamma[i] = gamma[i] - factor * gamma[k];
        for (int j = k + 1; j <= i; ++j) lower[i][j] = lower[i][j] - factor * conj(lower[j][k]);
      }
    }
    for (int k = degree - 1; k >= 0; --k) {
      for (int i = k + 1; i < degree; ++i) gamma[k] = gamma[k] - conj(lower[i][k]) * gamma[i];
      gamma[k] = reciprocal_or_zero(lower[k][k].re) * gamma[k];
      polynomials[site.column][k] = gamma[k];
    }
  }
};

/// Applies the polynomial to r and p, and updates x to match. Returns <shadow, r> and |r|^2.
struct BicgstabLPolynomial : BicgstabLState {
  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const int c = site.column;
    const auto add_terms = [&](auto sum, const FieldView* terms, double sign) {
      for (int i = 0; i < degree; ++i) {
        sum = add_product(sum, spread<NumberOf<Site>>(sign * polynomials[c][i]),
                          load<F>(terms[i], site, c));
      }
      return sum;
    };
    store<Solution<F>>(x, site, c, add_terms(load<Solution<F>>(x, site, c), rs.data(), 1));
    const auto next = rounded<typename F::Stored>(add_terms(load<F>(r, site, c), &rs[1], -1));
    store<F>(r, site, c, next);
    const auto sums = overlap(load<F>(shadow, site, c), next);
    store<F>(p, site, c, add_terms(load<F>(p, site, c), &us[1], -1));
    return sums;
  }
};

}  // namespace quarkline
