#pragma once

#include "quarkline/lattice/launch.hpp"

namespace quarkline {

/// For a kernel that only does arithmetic on a solver's scalars, which then stay on the device.
inline Range once_per_column(const Lattice& lattice, int columns) {
  Range range(lattice, Sites::even, columns);
  range.list = SiteList{.sites = 1};
  return range;
}

/// The sites of a field, for a kernel that has several things to do for each of its columns.
inline Range with_columns(const Field& field, int columns) {
  return {field.lattice(), field.sites(), columns, field.layers()};
}

}  // namespace quarkline
