#pragma once

#include <map>

#include "quarkline/force/gauge_action.hpp"
#include "quarkline/lattice/border.hpp"

// Gauge actions that are lists of loops. Paths are in the letters of parse_path().

namespace quarkline {

using WeightedPaths = std::map<std::string, double>;

/// Each loop of a site once, whatever its start and sense. Throws InputError for a wrong list.
WeightedPaths distinct_loops(const LoopList& loops);

/// The sum over sites and loops of weight (1 - Re tr W / 3).
double sum_over_loops(const GaugeField& links, const LoopList& loops);

/// The force of beta times that sum, on the rank's own sites. The links are on the grown lattice.
Field force_of_loops(Border& border, const Field& links, double beta, const LoopList& loops);

}  // namespace quarkline
