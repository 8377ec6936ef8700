#pragma once

#include "quarkline/solve/solve.hpp"

// What a solve makes of its options and its source before any work.

namespace quarkline {

/// Each throws InputError for what no solver can take.
void require_range(std::string_view what, int value, int most, int least = 1);
void check_tolerance(double tolerance);
void check_options(const SolveOptions& options);
std::vector<double> checked_norms(const Field& source);

/// The solver that the options name or imply, or else `automatic`.
Solver chosen_solver(const SolveOptions& options);
/// A source on one parity is zero on the other.
Field on_all_sites(const Field& source);

}  // namespace quarkline
