#pragma once

#include "quarkline/solve/reliable.hpp"

// The form in which a system is iterated: even-odd or not, balanced or not, and squared or not.
// In both functions x comes in as zero, and the targets are for the norms of b - M x.

namespace quarkline {

/// Runs the options' method on A x = b, or for CG on the normal equations if need be.
/// With shifts, column c has the operator A + shifts[c].
SolveReport iterate(const LinearOperator& op, Field& x, Field b, std::span<const double> targets,
                    SolveOptions options, const GivesWay& gives_way,
                    std::span<const double> shifts = {});

/// The same on the even sites of a reducible operator, from which it fills in the odd ones.
SolveReport iterate_even_odd(const Dirac& dirac, Field& x, const Field& b,
                             std::vector<double> targets, const SolveOptions& options,
                             const GivesWay& gives_way);

}  // namespace quarkline
