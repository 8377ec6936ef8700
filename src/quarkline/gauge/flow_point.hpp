#pragma once

#include "quarkline/gauge/flow.hpp"
#include "quarkline/lattice/border.hpp"

namespace quarkline {

/// The observables of links as the flow holds them: on the grown lattice, and as two rows.
FlowPoint flow_point(double time, const Border& border, const Field& links);

}  // namespace quarkline
