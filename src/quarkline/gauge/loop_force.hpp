#pragma once

#include "quarkline/gauge/observables.hpp"

namespace quarkline {

/// TA(C U^+), where C is the weighted sum of the staples of all loops through a link that lie in
/// the given directions. The links are on a grown lattice, and only their first two rows are read.
Field loop_force(const Field& links, const LoopWeights& weights,
                 const Directions& directions = all_directions);

}  // namespace quarkline
