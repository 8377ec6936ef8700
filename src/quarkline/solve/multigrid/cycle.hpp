#pragma once

#include <memory>
#include <span>

#include "quarkline/solve/multigrid/coarse_level.hpp"
#include "quarkline/solve/multigrid/plan.hpp"

namespace quarkline {

/// The column that smoothers are fitted to.
Field fitting_noise(const Lattice& lattice, const MultigridOptions& plan);

/// The near-null vectors are in single precision, on even sites.
std::shared_ptr<CoarseLevel> coarse_levels(const Dirac& dirac, const Field& vectors,
                                           std::span<const Blocking> blockings,
                                           const MultigridOptions& plan);

/// An approximate inverse of dirac.schur(): a correction from the coarse levels, then smoothing.
/// The levels may be those of a nearby operator.
LinearOperator multigrid_cycle(const Dirac& dirac, std::shared_ptr<CoarseLevel> coarse,
                               const MultigridOptions& plan);

}  // namespace quarkline
