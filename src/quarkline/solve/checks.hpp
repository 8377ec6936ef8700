#pragma once

#include <fmt/core.h>

#include "quarkline/solve/solve.hpp"

// What a solve makes of its options and its source before any work.

namespace quarkline {

template <class T>
void require_range(std::string_view what, T value, T least, T most) {
  if (!(value >= least && value <= most))
    throw InputError(fmt::format("{} must be from {} to {}, but is {}", what, least, most, value));
}

/// Each throws InputError for what no solver can take.
void check_tolerance(double tolerance);
void check_options(const SolveOptions& options);
std::vector<double> checked_norms(const Field& source);

/// The solver that the options name or imply, or else `automatic`.
Solver chosen_solver(const SolveOptions& options);
/// A source on one parity is zero on the other.
Field on_all_sites(const Field& source);

}  // namespace quarkline
