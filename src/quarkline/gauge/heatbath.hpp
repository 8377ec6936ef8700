#pragma once

#include <cstdint>

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

struct HeatbathOptions {
  double beta = 6.0;
  int sweeps = 1;
  int overrelaxations = 4;  ///< After the heatbath pass of each sweep.
  std::uint64_t seed = 1;
  int first_sweep = 0;  ///< Sweeps already made with this seed, to continue the same chain.
};

/// Updates the links under the Wilson gauge action. The chain does not depend on the rank grid.
void heatbath(GaugeField& links, const HeatbathOptions& options);

}  // namespace quarkline
