#pragma once

#include "quarkline/measure/contraction_kernels.hpp"

// Both kernels are about B_s = eps_abc (u_a^T G d_b) u_sc, for three columns of propagators.

namespace quarkline {

/// sum + eps_abc u_a v_b
template <class N>
QL_INLINE ColourVector<N> add_cross(const ColourVector<N>& sum, const ColourVector<N>& u,
                                    const ColourVector<N>& v) {
  return ColourVector<N>::from([&](int c) {
    const int a = (c + 1) % 3;
    const int b = (c + 2) % 3;
    return add_product(add_product(sum[c], u[a], v[b]), -u[b], v[a]);
  });
}

/// u^T v
template <class N, int Size>
QL_INLINE Complex<N> plain_dot(const Tensor<N, Size>& u, const Tensor<N, Size>& v) {
  return dot(Tensor<N, Size>::from([&](int i) { return conj(u[i]); }), v);
}

/// eps_abc u_a^T v_b
template <class N>
QL_INLINE ColourVector<N> diquark(const Spinor<N>& u, const Spinor<N>& v) {
  ColourVector<N> sum{};
  QL_UNROLL
  for (int s = 0; s < 4; ++s) sum = add_cross(sum, u.row(s), v.row(s));
  return sum;
}

/// The weights of the Wick contraction in which the outer quarks of (u^T G d) u keep their places,
/// and of the one in which they swap.
struct WickWeights {
  double direct = 1;
  double exchange = -1;
};

/// The part of a baryon's spin matrix in which the third quark has the launch's column as its
/// colour at the source. The terms are those of the diquark that goes with that colour.
struct ContractBaryon {
  FieldView twice;
  FieldView once;
  SpinEntries gamma;
  WickWeights wick;
  TermsView terms;
  std::byte* values;  ///< Indexed [colour][source spin][sink spin].

  static void select_variant(const auto& body) { body(Spinors{}); }

  template <class Site>
  QL_INLINE void operator()(Spinors, const Site& site) const {
    using N = NumberOf<Site>;
    const auto third = [&](int r) { return load<Spinors>(twice, site, 3 * r + site.column); };
    Tensor<N, 16> sum;
    ColourVector<N> closed{};
    static_for<4>([&](auto s) {
      // The diquark with both its spins open at the sink, of which s is that of the first quark.
      Spinor<N> open{};
      terms.for_each(site.column, [&](const Term& term) {
        prefetch_next<Spinors, 4>(twice, site, term.index[0], s);
        prefetch_next<Spinors, 4>(once, site, term.index[1], s);
        const auto u = spread<N>(term.weight) * load<Spinors>(twice, site, term.index[0]).row(s);
        const auto d = load<Spinors>(once, site, term.index[1]);
        QL_UNROLL
        for (int j = 0; j < 4; ++j) open.set_row(j, add_cross(open.row(j), u, d.row(j)));
      });
      open = gamma * open;
      closed += open.row(s);
      QL_UNROLL
      for (int r = 0; r < 4; ++r)
        sum[4 * r + s] = broadcast<N>(-wick.exchange) * plain_dot(open, third(r));
    });
    closed = broadcast<N>(wick.direct) * closed;
    QL_UNROLL
    for (int i = 0; i < 16; ++i) sum[i] = sum[i] + plain_dot(closed, third(i / 4).row(i % 4));
    store_values(values, 3, site, sum);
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
        for (int s = 0; s < 4; ++s) sum.set_row(s, add_cross(sum.row(s), u.row(s), third));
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
