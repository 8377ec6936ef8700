#pragma once

#include "quarkline/lattice/access.hpp"
#include "quarkline/measure/terms.hpp"

namespace quarkline {

/// The columns of a contraction read the same numbers, so a GPU runs them side by side.
template <int Size>
struct SharedFermion : Format<F64, Size> {
  static constexpr int tiles_per_block = 4;
};
using Spinors = SharedFermion<12>;

/// Writes into SiteValues that are indexed [column][entry] at each site.
template <class Site, int Size>
QL_INLINE void store_values(std::byte* values, int columns, const Site& site,
                            const Tensor<NumberOf<Site>, Size>& entries) {
  constexpr std::size_t record = Size * sizeof(Complex<double>);
  const Box all{{}, site.map->extents};
  Site::template scatter<double>(values + site.column * record, columns * record,
                                 index_in(all, site), inside(all, site), encode<double>(entries));
}

/// W_ab = sum over terms of weight left[i]_a^+ right[j]_b, summed over colour and open in spin.
struct ContractPair {
  FieldKind kind;
  FieldView left;
  FieldView right;
  TermsView terms;
  std::byte* values;
  int columns;

  void select_variant(const auto& body) const { choose<SharedFermion<3>, Spinors>(kind, body); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    constexpr int spins = F::size / 3;
    Tensor<N, spins * spins> sum{};
    terms.for_each(site.column, [&](const Term& term) {
      prefetch_next<F>(left, site, term.index[0]);
      prefetch_next<F>(right, site, term.index[1]);
      const auto l = load<F>(left, site, term.index[0]);
      const auto r = load<F>(right, site, term.index[1]);
      sum = add_product(sum, spread<N>(term.weight), decltype(sum)::from([&](int i) {
                          return dot(l.row(i / spins), r.row(i % spins));
                        }));
    });
    store_values(values, columns, site, sum);
  }
};

/// out[column] = matrix times the sum over terms of weight in[i].
struct MixSpins : InDouble {
  FieldView out;
  FieldView in;
  SpinEntries matrix;
  TermsView terms;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    Spinor<N> sum{};
    terms.for_each(site.column, [&](const Term& term) {
      sum = add_product(sum, spread<N>(term.weight), load<Spinors>(in, site, term.index[0]));
    });
    store<Spinors>(out, site, site.column, matrix * sum);
  }
};

}  // namespace quarkline
