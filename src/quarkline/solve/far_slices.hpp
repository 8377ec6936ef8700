#pragma once

#include "quarkline/solve/system.hpp"

namespace quarkline {

/// As System::solve(), but for every time slice. A heavy quark's propagator falls by many orders of
/// magnitude, so a small residual overall says nothing about slices far from the source. Where a
/// converged column has a slice whose residual is large beside its solution, this solves again for
/// the residual of such slices alone, until none is left. Each round reaches about ten orders of
/// magnitude further.
SolveReport solve_on_all_slices(const System& system, Field& x, const Field& b,
                                std::span<const Goal> goals, const SolveOptions& options,
                                Start start);

}  // namespace quarkline
