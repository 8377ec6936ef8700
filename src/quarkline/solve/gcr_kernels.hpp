#pragma once

#include "quarkline/solve/krylov_kernels.hpp"

// A cycle of GCR keeps directions z_k whose images w_k = A z_k are orthogonal.

namespace quarkline {

struct GcrState : KrylovState {
  int step;
  int stride;           ///< Vector k of column c is column k * stride + c of `zs` and `ws`.
  FieldView candidate;  ///< K r for a preconditioner K, or else r. Its image is `ap`.
  FieldView zs;
  FieldView ws;
  const OverlapSums* of_ws;  ///< <ap, w_k> and |w_k|^2, indexed [column][k].

  /// The multiple of b that is nearest to a, given <a, b> and |b|^2.
  template <class N>
  QL_INLINE static Complex<N> projection(const OverlapSums& sums) {
    return spread<N>(reciprocal_or_zero(sums.norm) * conj(sums.product));
  }
};

/// One entry of `of_ws` for each column of the launch.
struct GcrOverlaps : GcrState {
  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const int c = site.column / step;
    return overlap(load<F>(ap, site, c), load<F>(ws, site, site.column % step * stride + c));
  }
};

/// Makes the next z and w from the candidate by Gram-Schmidt. Returns <r, w> and |w|^2.
struct GcrDirection : GcrState {
  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const int c = site.column;
    const auto extend = [&](const FieldView& basis, const FieldView& with) {
      auto next = load<F>(with, site, c);
      for (int k = 0; k < step; ++k) {
        next = add_product(next, -projection<NumberOf<Site>>(of_ws[c * step + k]),
                           load<F>(basis, site, k * stride + c));
      }
      store<F>(basis, site, step * stride + c, next);
      return rounded<typename F::Stored>(next);
    };
    extend(zs, candidate);
    const auto w = extend(ws, ap);
    return overlap(load<F>(r, site, c), w);
  }
};

/// x += alpha z and r -= alpha w, with the alpha that minimises r. Returns |r|^2.
struct GcrResidual : GcrState {
  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const int c = site.column;
    const int newest = step * stride + c;
    const auto alpha = projection<NumberOf<Site>>(of_ap[c]);
    store<Solution<F>>(
        x, site, c, add_product(load<Solution<F>>(x, site, c), alpha, load<F>(zs, site, newest)));
    const auto next = add_product(load<F>(r, site, c), -alpha, load<F>(ws, site, newest));
    store<F>(r, site, c, next);
    return overlap(next, next);
  }
};

}  // namespace quarkline
