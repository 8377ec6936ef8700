#pragma once

#include "quarkline/check/bench.hpp"

namespace quarkline {

/// Times one trajectory with 2+1+1 flavours of HISQ. The value is the share of that time which is
/// spent outside the solver.
BenchResult time_trajectory(const GaugeField& links);

}  // namespace quarkline
