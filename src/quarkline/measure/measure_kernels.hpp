#pragma once

#include "quarkline/lattice/access.hpp"

namespace quarkline {

/// Column c is 1 in component c at one global site, and 0 elsewhere.
struct FillPointSource {
  FieldKind kind;
  FieldView source;
  Coordinates where;

  void select_variant(const auto& body) const {
    choose<Format<F64, 3>, Format<F64, 12>>(kind, body);
  }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const auto at = [&](int mu) { return global_coordinate(site, mu) == where[mu]; };
    const N one = select(at(0) && at(1) && at(2) && at(3), broadcast<N>(1), N{});
    store<F>(source, site, site.column, Tensor<N, F::size>::from([&](int i) {
               return Complex<N>{i == site.column ? one : N{}, N{}};
             }));
  }
};

/// The squared moduli at each site, summed over all columns, in lexicographic order.
struct SiteNorms {
  FormatChoice format;
  FieldView field;
  int columns;
  std::byte* norms;

  void select_variant(const auto& body) const {
    format.among_all([&]<class F>(F) { body(Widened<F>{}); });
  }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    std::array<NumberOf<Site>, 1> sum{};
    for (int c = 0; c < columns; ++c) sum[0] += norm2(load<F>(field, site, c));
    const Box all{{}, site.map->extents};
    Site::template scatter<double>(norms, sizeof(double), index_in(all, site), inside(all, site),
                                   sum);
  }
};

}  // namespace quarkline
