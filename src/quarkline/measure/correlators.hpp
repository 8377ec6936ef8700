#pragma once

#include <vector>

#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// C(t): the squared moduli of a propagator, summed over each time slice and all columns.
std::vector<double> pion(const Field& propagator);

}  // namespace quarkline
