#pragma once

#include "quarkline/lattice/slice_sums.hpp"

namespace quarkline {

/// The squared norm at each site, in one list for each column.
struct SiteNorms {
  FormatChoice format;
  FieldView field;
  SliceSumsView norms;

  void select_variant(const auto& body) const { format.in_double(body); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    norms.put(site, site.column, norm2(load<F>(field, site, site.column)));
  }
};

struct ScaleTimeSlices {
  FormatChoice format;
  FieldView field;
  const double* factors;

  void select_variant(const auto& body) const { format.in_double(body); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    const double* of_column = factors + site.column * site.map->global_extents[time_direction];
    const auto t = global_coordinate(site, time_direction);
    NumberOf<Site> factor{};
    for (int l = 0; l < lane_count<NumberOf<Site>>; ++l) set_lane(factor, l, of_column[lane(t, l)]);
    const auto scaled = factor * load<F>(field, site, site.column);
    store<F>(field, site, site.column, where(factor == 0, decltype(scaled){}, scaled));
  }
};

}  // namespace quarkline
