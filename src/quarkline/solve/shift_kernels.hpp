#pragma once

#include "quarkline/solve/krylov_kernels.hpp"

namespace quarkline {

/// out += shift in. Returns <with, out> and |out|^2 if `with` is given.
struct AddShift {
  FormatChoice format;
  FieldView out;
  FieldView in;
  FieldView with;
  const Coefficient* shifts;
  bool per_column;

  void select_variant(const auto& body) const { format.among_fermions(body); }

  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = site.column;
    const auto sum =
        load<F>(out, site, c) + shifts[per_column ? c : 0].as<N>() * load<F>(in, site, c);
    std::array<N, 3> sums{};
    if (with.data != nullptr) sums = KrylovState::overlap(load<F>(with, site, c), sum);
    store<F>(out, site, c, sum);
    return sums;
  }
};

/// CG on A + shift, which follows CG on A: its residual is zeta r, and its direction zeta q.
struct ShiftScalars {
  double shift = 0;
  double pivot = shift;
  double zeta = 1;
  Coefficient alpha;
  Coefficient beta;
};

/// The columns of these launches, and of `xs`, `qs` and `scalars`, are indexed [shift][source].
struct MultiShiftState : CgState {
  int sources;
  FieldView xs;
  FieldView qs;
  ShiftScalars* scalars;
};

/// The recurrence for zeta (Jegerlehner, 1996), in a form that subtracts nothing.
struct ShiftCoefficients : MultiShiftState {
  static void select_variant(const auto& body) { InDouble::select_variant(body); }

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int c = site.column % sources;
    ShiftScalars& s = scalars[site.column];
    const double ratio = 1 / (1 + notes[c].alpha.re * s.pivot);
    s.zeta *= ratio;
    s.pivot = s.shift + beta(c) * ratio * s.pivot;
    s.alpha = notes[c].alpha.re * s.zeta;
    s.beta = beta(c) * ratio;
  }
};

/// x += alpha q, and q = r + beta q.
struct ShiftedDirections : MultiShiftState {
  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = site.column;
    const auto old = load<F>(qs, site, c);
    const auto direction = load<F>(r, site, c % sources) + scalars[c].beta.as<N>() * old;
    store<Solution<F>>(xs, site, c,
                       load<Solution<F>>(xs, site, c) + scalars[c].alpha.as<N>() * old);
    store<F>(qs, site, c, direction);
  }
};

}  // namespace quarkline
