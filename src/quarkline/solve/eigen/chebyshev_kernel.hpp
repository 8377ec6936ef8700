#pragma once

#include "quarkline/solve/krylov_kernels.hpp"

namespace quarkline {

/// next = slope A v + intercept v - previous, in the place of previous, which the first step does
/// not have. Returns <v, next> and |next|^2.
struct ChebyshevStep {
  FormatChoice format;
  FieldView previous;
  FieldView v;
  FieldView av;
  Coefficient slope;
  Coefficient intercept;
  bool first;

  void select_variant(const auto& body) const { format.among_fermions(body); }

  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = site.column;
    const auto current = load<F>(v, site, c);
    auto next = slope.as<N>() * load<F>(av, site, c) + intercept.as<N>() * current;
    if (!first) next = next - load<F>(previous, site, c);
    store<F>(previous, site, c, next);
    return KrylovState::overlap(current, next);
  }
};

}  // namespace quarkline
