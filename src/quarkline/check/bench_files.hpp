#pragma once

#include "quarkline/check/bench.hpp"
#include "quarkline/io/gauge_file.hpp"

namespace quarkline {

/// Times read_gauge, with all its checks, on a cached file that it keeps in the working directory
/// meanwhile. The value is the file's size over that time. NERSC files in single precision have two
/// rows of each link, which leaves the most work for each byte.
BenchResult time_reading(const GaugeField& links, GaugeFormat format, Precision precision);

}  // namespace quarkline
