#pragma once

#include <span>

#include "quarkline/solve/solve.hpp"

namespace quarkline {

/// Solves A x = b with the options' Krylov method, in low precision with reliable updates:
/// whenever the iterated residual has fallen tenfold, the true one, in double, takes its place.
///
/// A column ends when the norm of its residual is at most its target. It then leaves the batch.
/// x comes in as zero, and b is left in any order. The report's residuals are absolute.
/// With shifts, column c has the operator A + shifts[c].
SolveReport solve_reliably(const LinearOperator& op, Field& x, Field& b,
                           std::span<const double> targets, const SolveOptions& options,
                           std::span<const double> shifts = {});

}  // namespace quarkline
