#pragma once

#include <span>
#include <vector>

#include "quarkline/lattice/field.hpp"

// Lists are indexed [column][t], over the time slices of the whole lattice.

namespace quarkline {

std::vector<double> norm2_by_time_slice(const Field& field);

/// A factor of zero clears its slice, whatever it held.
void scale_time_slices(Field& field, std::span<const double> factors,
                       Caller caller = Caller::current());

}  // namespace quarkline
