#pragma once

#include <functional>

#include "quarkline/lattice/context.hpp"

namespace quarkline {

/// The median time of some queued work on the slowest rank, after one run to warm up. Short work
/// is repeated within each sample.
double median_seconds(const Context& context, const std::function<void()>& work, int samples = 7);

/// The memory bandwidth of all ranks, in GB/s: of a copy on a GPU, and of STREAM's triad on the
/// CPU.
double measure_bandwidth(const Context& context);

/// The single-precision multiply-add rate of all ranks, in Gflop/s.
double measure_peak(const Context& context);

}  // namespace quarkline
