#pragma once

#include "quarkline/check/bench.hpp"

namespace quarkline {

/// The force of MILC's one-loop action.
BenchResult time_gauge_force(const GaugeField& links);

/// The force of 32 solutions, a quarter of them with a Naik epsilon, from the thin links on.
BenchResult time_hisq_force(const GaugeField& links);

}  // namespace quarkline
