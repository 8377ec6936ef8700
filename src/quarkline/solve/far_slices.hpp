#pragma once

#include "quarkline/solve/system.hpp"

namespace quarkline {

/// A heavy quark's propagator falls by many orders of magnitude, so a small residual overall says
/// nothing about time slices far from the source. Where a converged column has a slice whose
/// residual is large beside its solution, this solves again for the residual of such slices alone,
/// until none is left. Each round reaches about ten orders of magnitude further.
void resolve_far_slices(const System& system, Field& x, const Field& b,
                        std::span<const double> tolerances, const SolveOptions& options,
                        SolveReport& report);

}  // namespace quarkline
