#pragma once

#include <cstdint>

#include "quarkline/device/queue.hpp"

// What the two back ends share about launching kernels and summing their results.

namespace quarkline {

/// What a file of kernels is compiled for.
enum class Target : std::uint8_t { baseline, avx2, avx512, cuda };

enum class Combine : std::uint8_t { sum, maximum };

/// Where a reduction goes. Each fixed group of sites leaves one partial result for each value, and
/// those are combined in a fixed order, so neither launch shape nor thread count changes a bit.
struct Reduction {
  double* partials = nullptr;  ///< Indexed [value][group]. Null if no result is wanted.
  double* results = nullptr;
  int values = 0;
  int groups = 0;
  Combine combine = Combine::sum;
  bool continues = false;  ///< Combines with what `results` already holds.
};

constexpr int sites_per_group(Backend backend) { return backend == Backend::cuda ? 32 : 256; }

namespace cpu {
/// Calls body(state, i) for each i below count, giving each thread one contiguous range.
void parallel_for(const Queue& queue, int count, void (*body)(const void*, int), const void* state);
void combine_partials(const Reduction& reduction);
}  // namespace cpu

namespace cuda {
void combine_partials(const Queue& queue, const Reduction& reduction);
}  // namespace cuda

}  // namespace quarkline
