#pragma once

#include "quarkline/solve/solve.hpp"

// Solvers as operators. They take fields of any precision, and each application is a solve.

namespace quarkline {

/// A^-1 to the tolerance. An application throws Error if its solve fails.
LinearOperator inverse(const LinearOperator& op, const SolveOptions& options = {});
LinearOperator inverse(const Dirac& dirac, const SolveOptions& options = {});

/// As much of A^-1 as the tolerance and the iteration limit give: a preconditioner for GCR. It may
/// have a preconditioner of its own.
LinearOperator approximate_inverse(const LinearOperator& op, const SolveOptions& options);
LinearOperator approximate_inverse(const Dirac& dirac, const SolveOptions& options);

}  // namespace quarkline
