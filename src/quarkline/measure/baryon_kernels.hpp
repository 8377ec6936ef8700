#pragma once

#include "quarkline/measure/contraction_kernels.hpp"

// Both kernels are about B_s = eps_abc (u_a^T G d_b) u_sc, for three columns of propagators.

namespace quarkline {

/// eps_abc u_a v_b
template <class N>
QL_INLINE ColourVector<N> colour_cross(const ColourVector<N>& u, const ColourVector<N>& v) {
  return ColourVector<N>::from([&](int c) {
    const int a = (c + 1) % 3;
    const int b = (c + 2) % 3;
    return add_product(u[a] * v[b], -u[b], v[a]);
  });
}

/// eps_abc u_a^T v_b
template <class N>
QL_INLINE ColourVector<N> diquark(const Spinor<N>& u, const Spinor<N>& v) {
  ColourVector<N> sum{};
  QL_UNROLL
  for (int s = 0; s < 4; ++s) sum += colour_cross(u.row(s), v.row(s));
  return sum;
}

/// The sum over terms of weight B_s(twice[i], once[j], twice[k]), for each sink spin s.
struct ContractBaryon {
  FieldView twice;
  FieldView once;
  SpinEntries gamma;
  TermsView terms;
  std::byte* values;

  static void select_variant(const auto& body) { body(Spinors{}); }

  template <class Site>
  QL_INLINE void operator()(Spinors, const Site& site) const {
    using N = NumberOf<Site>;
    Tensor<N, 4> sum{};
    terms.for_each(site.column, [&](const Term& term) {
      const auto pair =
          spread<N>(term.weight) * diquark(load<Spinors>(twice, site, term.index[0]),
                                           gamma * load<Spinors>(once, site, term.index[1]));
      const auto third = load<Spinors>(twice, site, term.index[2]);
      QL_UNROLL
      for (int i = 0; i < 12; ++i) sum[i / 3] = add_product(sum[i / 3], pair[i % 3], third[i]);
    });
    store_values(values, 4, site, sum);
  }
};

/// The conjugate of the derivative of sum_s projector(r, s) B_s by one of its quarks, on one time
/// slice. A term's indices are a column of `turned`, one of `plain`, the source spin r, and whether
/// the missing quark is one of the diquark's.
struct OpenBaryon {
  FieldView out;
  FieldView turned;  ///< The quark that `gamma` acts on.
  FieldView plain;
  SpinEntries gamma;
  SpinEntries projector;
  TermsView terms;
  int time;

  static void select_variant(const auto& body) { body(Spinors{}); }

  template <class Site>
  QL_INLINE void operator()(Spinors, const Site& site) const {
    using N = NumberOf<Site>;
    if (!any(global_coordinate(site, time_direction) == time)) return;
    Spinor<N> sum{};
    terms.for_each(site.column, [&](const Term& term) {
      const auto u = gamma * load<Spinors>(turned, site, term.index[0]);
      const auto v = load<Spinors>(plain, site, term.index[1]);
      const int r = term.index[2];
      const Complex<N> weight = spread<N>(term.weight);
      if (term.index[3] != 0) {
        const auto third = weight * projector.row_times(r, v);
        QL_UNROLL
        for (int s = 0; s < 4; ++s) sum.set_row(s, sum.row(s) + colour_cross(u.row(s), third));
      } else {
        const auto pair = weight * diquark(v, u);
        QL_UNROLL
        for (int s = 0; s < 4; ++s)
          sum.set_row(s, add_product(sum.row(s), projector.at<N>(r, s), pair));
      }
    });
    store<Spinors>(out, site, site.column, Spinor<N>::from([&](int i) { return conj(sum[i]); }));
  }
};

}  // namespace quarkline
