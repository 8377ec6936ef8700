#pragma once

#include "quarkline/force/gauge_action.hpp"
#include "quarkline/lattice/border.hpp"

namespace quarkline {

/// gauge_force() without its checks, for a caller that keeps its links in SU(3) to rounding.
Field unchecked_gauge_force(Border& border, const GaugeField& links, const GaugeAction& action);

}  // namespace quarkline
