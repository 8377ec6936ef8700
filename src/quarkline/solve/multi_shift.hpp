#pragma once

#include "quarkline/solve/solve.hpp"

namespace quarkline {

struct Shift {
  Shift(double shift, std::optional<double> own_tolerance = {})
      : value(shift), tolerance(own_tolerance) {}

  double value;
  std::optional<double> tolerance;  ///< By default that of the options.
};

/// Solves (A + shift) x = b for a positive A and every shift, in any order. Returns a solution for
/// each shift, whose columns have their own statuses and recomputed residuals.
[[nodiscard]] std::vector<Solution> solve_shifted(const LinearOperator& op, const Field& source,
                                                  const std::vector<Shift>& shifts,
                                                  const SolveOptions& options = {},
                                                  Caller caller = Caller::current());

/// The same for (2m + D) x = b, with a staggered operator's D and each mass m in place of its own.
[[nodiscard]] std::vector<Solution> solve_masses(const Dirac& dirac, const Field& source,
                                                 const std::vector<double>& masses,
                                                 const SolveOptions& options = {},
                                                 Caller caller = Caller::current());

}  // namespace quarkline
