#pragma once

#include "quarkline/gauge/paths.hpp"

namespace quarkline {

/// One smeared link in direction mu, and the staples that go into it.
struct StapleRecipe {
  int mu = 0;
  int count = 0;
  std::array<Staple, 3> staples{};
  int local_middle = 0;

  void add(const Staple& staple) { staples.at(count++) = staple; }
};

/// One level of APE, HYP or fat-link smearing, with a recipe for each column that it writes.
struct SumStaples : InBricks<168, BrickShape{.sites = 64, .columns = 3}> {
  FieldView links;
  AnyLinks sides;
  AnyLinks middles;
  FieldView sums;
  double link_weight;
  double staple_weight;
  double local_weight = 0;  ///< Of the column `local_middle` of the middles, at the site itself.
  std::array<StapleRecipe, 12> recipes{};

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const StapleRecipe& recipe = recipes[site.column];
    Matrix<N> sum{};
    QL_ROLLED
    for (int n = 0; n < 2 * recipe.count; ++n) {
      add_staple(sum, sides, middles, site, recipe.mu, recipe.staples[n / 2], 1 - n % 2 * 2);
    }
    sum = broadcast<N>(staple_weight) * sum +
          broadcast<N>(link_weight) * load<Links>(links, site, recipe.mu);
    if (local_weight != 0) {
      sum += broadcast<N>(local_weight) * load<Links>(middles.field, site, recipe.local_middle);
    }
    store<Links>(sums, site, site.column, sum, true);
  }
};

struct NaikLinks : InBricks<> {
  AnyLinks links;
  FieldView naik;
  double coefficient;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const Step mu{site.column, 1};
    store<Links>(naik, site, site.column,
                 broadcast<NumberOf<Site>>(coefficient) * path(links, site, mu, mu, mu));
  }
};

}  // namespace quarkline
