#pragma once

#include "quarkline/solve/krylov_kernels.hpp"

// The passes of a reliable update, between the system in double precision and the iteration's
// scaled vectors. Capital letters are the former's.

namespace quarkline {

template <class F>
using InDoubles = Format<F64, F::size>;

/// R = B - A X, in the place of A X. Returns |R|^2.
struct TrueResidual {
  static constexpr int results = 1;

  FormatChoice format;
  FieldView b;
  FieldView ax;

  void select_variant(const auto& body) const {
    format.among_fermions([&]<class F>(F) { body(InDoubles<F>{}); });
  }

  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const int c = site.column;
    const auto residual = load<F>(b, site, c) - load<F>(ax, site, c);
    store<F>(ax, site, c, residual);
    return std::array{norm2(residual)};
  }
};

/// A launch covers some columns from `first` on, whose weights are among its arguments.
struct Update : KrylovState {
  static constexpr int max_columns = 16;

  struct Weights {
    double scale = 0;
    double kept = 0;
    Complex<double> along{1, 0};
  };

  FieldView outer;  ///< X or R.
  int first = 0;
  std::array<Weights, max_columns> weights{};

  void select_variant(const auto& body) const {
    format.among_fermions([&]<class F>(F) { body(Widened<F>{}); });
  }
};

/// X += scale x unless the iteration has overflowed, and x = 0.
struct HandOver : Update {
  void select_variant(const auto& body) const {
    format.among_fermions([&]<class F>(F) { body(Widened<Solution<F>>{}); });
  }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = first + site.column;
    if (of_r[c].norm < HUGE_VAL) {
      const auto step = broadcast<N>(weights[site.column].scale) * load<F>(x, site, c);
      store<InDoubles<F>>(outer, site, c, load<InDoubles<F>>(outer, site, c) + step);
    }
    store<F>(x, site, c, Tensor<N, F::size>{});
  }
};

/// R = B - A X, in the place of A X. Returns |R|^2, |r|^2, |scale R - r|^2 and, if it is asked
/// for, <R, p - r>.
struct CompareResiduals : Update {
  static constexpr int results = 5;

  FieldView b;
  bool with_direction;

  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = first + site.column;
    const auto actual = load<InDoubles<F>>(b, site, c) - load<InDoubles<F>>(outer, site, c);
    const auto iterated = load<F>(r, site, c);
    Complex<N> product{};
    if (with_direction) product = dot(actual, load<F>(p, site, c) - iterated);
    store<InDoubles<F>>(outer, site, c, actual);
    return std::array{norm2(actual), norm2(iterated),
                      norm2(broadcast<N>(weights[site.column].scale) * actual - iterated),
                      product.re, product.im};
  }
};

/// CG and BiCGStab end an iteration with p = r + ..., so p takes the same correction as r:
/// p = along r' + kept (p - r), with r' = scale R. Returns <shadow, r'> and |r'|^2.
struct ReplaceResidual : Update {
  FieldView shadow;  ///< Null if there is none.

  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = first + site.column;
    const Weights& w = weights[site.column];
    const auto next = broadcast<N>(w.scale) * load<InDoubles<F>>(outer, site, c);
    auto direction = spread<N>(w.along) * next;
    if (w.kept != 0)
      direction = direction + broadcast<N>(w.kept) * (load<F>(p, site, c) - load<F>(r, site, c));
    const auto stored = rounded<typename F::Stored>(next);
    const auto sums = overlap(shadow.data != nullptr ? load<F>(shadow, site, c) : stored, stored);
    store<F>(r, site, c, next);
    store<F>(p, site, c, direction);
    return sums;
  }
};

}  // namespace quarkline
