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

}  // namespace quarkline
