#pragma once

#include "quarkline/lattice/access.hpp"

// The vector updates of CG and BiCGStab, fused into as few passes as their dependencies allow. Each
// works out its coefficients from sums on the device, so an iteration never waits for the host. A
// coefficient with a zero denominator is zero, which freezes a column that has nothing left to do.

namespace quarkline {

/// One column of an Overlap's result.
struct OverlapSums {
  Complex<double> product;
  double norm;
};

/// What one kernel of an iteration leaves for the next.
struct StepNotes {
  Complex<double> alpha;
  double previous_norm;
  double deferred_alpha;  ///< Of a step that CG has not yet added to x.
};

/// The fields and sums that all methods have.
struct KrylovState {
  FormatChoice format;
  FieldView x;
  FieldView r;
  FieldView p;
  FieldView ap;
  const OverlapSums* of_r;
  const OverlapSums* of_ap;
  StepNotes* notes;

  void select_variant(const auto& body) const { format.among_fermions(body); }

  /// The solution is summed in the arithmetic's precision: halves would lose too much of it.
  template <class F>
  using Solution = Format<Storage<typename F::Real, typename F::Real>, F::size>;

  template <class N, int Size>
  QL_INLINE static std::array<N, 3> overlap(const Tensor<N, Size>& a, const Tensor<N, Size>& b) {
    const Complex<N> product = dot(a, b);
    return {product.re, product.im, norm2(b)};
  }
};

struct CgStep : KrylovState {
  /// alpha = |r|^2 / <p, A p>, which is noted for the kernels that follow.
  [[nodiscard]] QL_INLINE double noted_alpha(const auto& site, double curvature) const {
    const int c = site.column;
    const double alpha = of_r[c].norm * reciprocal_or_zero(curvature);
    if (site.index == 0) {
      notes[c].alpha = {alpha, 0};
      notes[c].previous_norm = of_r[c].norm;
    }
    return alpha;
  }
};

/// r -= alpha A p. Returns <old r, r> and |r|^2.
struct CgResidual : CgStep {
  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const int c = site.column;
    const auto alpha = broadcast<NumberOf<Site>>(noted_alpha(site, of_ap[c].product.re));
    const auto old = load<F>(r, site, c);
    const auto next = rounded<typename F::Stored>(old - alpha * load<F>(ap, site, c));
    store<F>(r, site, c, next);
    return overlap(old, next);
  }
};

/// Alpha alone, for an operator that does a ResidualUpdate.
struct CgAlpha : CgStep {
  Coefficient* alphas;

  static void select_variant(const auto& body) { InDouble::select_variant(body); }

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    alphas[site.column] = noted_alpha(site, of_ap[site.column].norm);
  }
};

/// What follows the update of the residual.
struct CgState : KrylovState {
  /// Polak and Ribiere's form copes best with rounding.
  [[nodiscard]] QL_INLINE double beta(int c) const {
    const double change = of_r[c].norm - of_r[c].product.re;
    return (change > 0 ? change : of_r[c].norm) * reciprocal_or_zero(notes[c].previous_norm);
  }
};

/// x += alpha p, and next_p = r + beta p. Nothing waits for x, so a step may leave its term to the
/// next one, which halves the passes over x.
struct CgDirection : CgState {
  enum class Term : std::uint8_t {
    own,
    deferred,
    both,  ///< The deferred direction is in `next_p`.
  };
  FieldView next_p;
  Term term;

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = site.column;
    const auto old = load<F>(p, site, c);
    const auto direction = load<F>(r, site, c) + broadcast<N>(beta(c)) * old;
    if (term == Term::deferred) {
      if (site.index == 0) notes[c].deferred_alpha = notes[c].alpha.re;
    } else {
      auto step = broadcast<N>(notes[c].alpha.re) * old;
      if (term == Term::both)
        step = step + broadcast<N>(notes[c].deferred_alpha) * load<F>(next_p, site, c);
      store<Solution<F>>(x, site, c, load<Solution<F>>(x, site, c) + step);
    }
    store<F>(next_p, site, c, direction);
  }
};

struct BicgstabState : KrylovState {
  FieldView shadow;
  FieldView as;
  const OverlapSums* of_as;
  const double* s_norms;

  /// <A s, s> / |A s|^2 minimises the residual. Where A s is nearly orthogonal to s, a larger step
  /// keeps the other coefficients accurate (Sleijpen and van der Vorst, 1995).
  [[nodiscard]] QL_INLINE Complex<double> omega(int c) const {
    constexpr double least_cosine = 0.7;
    const double cosine =
        std::sqrt(norm2(of_as[c].product) * reciprocal_or_zero(of_as[c].norm * s_norms[c]));
    return larger(cosine, least_cosine) * reciprocal_or_zero(cosine * of_as[c].norm) *
           conj(of_as[c].product);
  }
};

/// s = r - alpha A p, in the place of r, with alpha = <shadow, r> / <shadow, A p>. Returns |s|^2.
struct BicgstabHalfStep : BicgstabState {
  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const int c = site.column;
    const Complex<double> alpha = quotient_or_zero(of_r[c].product, of_ap[c].product);
    const auto s =
        add_product(load<F>(r, site, c), spread<NumberOf<Site>>(-alpha), load<F>(ap, site, c));
    store<F>(r, site, c, s);
    if (site.index == 0) notes[c].alpha = alpha;
    return std::array{norm2(s)};
  }
};

/// x += alpha p + omega s, and r = s - omega A s. Returns <shadow, r> and |r|^2.
struct BicgstabResidual : BicgstabState {
  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = site.column;
    const Complex<N> w = spread<N>(omega(c));
    const auto s = load<F>(r, site, c);
    const auto next = rounded<typename F::Stored>(add_product(s, -w, load<F>(as, site, c)));
    const auto sums = overlap(load<F>(shadow, site, c), next);
    const auto moved =
        add_product(load<Solution<F>>(x, site, c), spread<N>(notes[c].alpha), load<F>(p, site, c));
    store<Solution<F>>(x, site, c, add_product(moved, w, s));
    store<F>(r, site, c, next);
    return sums;
  }
};

/// p = r + beta (p - omega A p), with beta = <shadow, r> / (omega <shadow, A p>).
struct BicgstabDirection : BicgstabState {
  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = site.column;
    const Complex<double> w = omega(c);
    const Complex<double> beta = quotient_or_zero(of_r[c].product, w * of_ap[c].product);
    const auto kept = add_product(load<F>(p, site, c), spread<N>(-w), load<F>(ap, site, c));
    store<F>(p, site, c, add_product(load<F>(r, site, c), spread<N>(beta), kept));
  }
};

}  // namespace quarkline
