#pragma once

#include "quarkline/lattice/access.hpp"

namespace quarkline {

/// The squared norm at each site, indexed [column][t][z][y][x].
struct SiteNorms {
  FormatChoice format;
  FieldView field;
  std::byte* norms;
  std::size_t column_bytes;

  void select_variant(const auto& body) const { format.in_double(body); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    const Box all{{}, site.map->extents};
    Site::template scatter<double>(norms + site.column * column_bytes, sizeof(double),
                                   index_in(all, site), inside(all, site),
                                   std::array{norm2(load<F>(field, site, site.column))});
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
