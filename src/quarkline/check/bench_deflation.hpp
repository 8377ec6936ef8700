#pragma once

#include "quarkline/check/bench.hpp"

namespace quarkline {

/// The time of a light HISQ solve over that of a deflated one. Logs what the modes cost, and after
/// how many solves they have paid for that.
BenchResult time_deflation(const BenchCase& c, const GaugeField& links);

}  // namespace quarkline
