#pragma once

#include "quarkline/solve/solve.hpp"

namespace quarkline {

struct DomainWallSolution {
  Field quark;     ///< The physical field, on the walls.
  Field midpoint;  ///< For residual_mass().
  SolveReport report;
};

/// As solve() with a four-dimensional source, but it keeps the midpoint too. The tolerance is on
/// the five-dimensional system, of which only as many columns exist at a time as fit in the memory.
[[nodiscard]] DomainWallSolution solve_domain_walls(const Dirac& dirac, const Field& source,
                                                    const SolveOptions& options = {},
                                                    Caller caller = Caller::current());

}  // namespace quarkline
