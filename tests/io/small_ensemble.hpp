#pragma once

#include "quarkline/io/ensemble.hpp"

namespace quarkline::testing {

inline constexpr Coordinates ensemble_extents{2, 4, 2, 4};

/// Files at sweeps 2 and 4, in a format from which the chain could not go on, and a checkpoint
/// after every sweep.
inline EnsembleOptions small_ensemble() {
  return {.chain = {.beta = 5.7, .sweeps = 2, .overrelaxations = 1, .seed = 7},
          .count = 2,
          .spacing = 2,
          .write = {.format = GaugeFormat::milc},
          .checkpoint_interval = {}};
}

}  // namespace quarkline::testing
