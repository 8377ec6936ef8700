#pragma once

#include <span>

#include "quarkline/measure/correlators.hpp"

namespace quarkline {

/// A channel of an array is its block of all momenta and times. This adds to one channel of `sum`
/// the channels of `parts` from `first` on, each with its weight.
inline void add_channels(CorrelatorArray& sum, std::size_t channel,
                         std::span<const std::complex<double>> weights,
                         const CorrelatorArray& parts, std::size_t first) {
  const std::size_t size = std::size_t{1} * sum.shape.end()[-2] * sum.shape.back();
  for (std::size_t part = 0; part < weights.size(); ++part) {
    if (weights[part] == 0.0) continue;
    for (std::size_t i = 0; i < size; ++i)
      sum.values[channel * size + i] += weights[part] * parts.values[(first + part) * size + i];
  }
}

}  // namespace quarkline
