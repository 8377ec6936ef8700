#pragma once

#include "quarkline/check/bench.hpp"

namespace quarkline {

/// The set-up, a solve, or a whole propagator, for a light clover quark.
BenchResult time_multigrid(const BenchCase& c, const GaugeField& links);

}  // namespace quarkline
