#pragma once

#include <string>
#include <variant>

#include "quarkline/gauge/observables.hpp"

namespace quarkline {

inline constexpr LoopWeights wilson_weights{};
inline constexpr LoopWeights symanzik_weights{5.0 / 3, -1.0 / 12};  ///< At tree level.
inline constexpr LoopWeights iwasaki_weights{3.648, -0.331};

/// MILC's tadpole-improved one-loop Symanzik action with HISQ sea quarks, whose beta is 10 / g^2.
LoopWeights one_loop_weights(double u0, int hisq_flavours);

/// A closed path that an action has at each site.
struct Loop {
  std::string path;  ///< In the letters of parse_path(), such as "xyXY".
  double weight = 1;
  /// Whether it stands for each distinct loop that rotations and reflections make of it.
  bool all_orientations = true;
};
using LoopList = std::vector<Loop>;

/// beta times the sum over all loops of weight (1 - Re tr W / 3).
struct GaugeAction {
  double beta = 0;
  std::variant<LoopWeights, LoopList> weights;  ///< The first has a faster force.
};

double gauge_action(const GaugeField& links, const GaugeAction& action);

/// What the action adds to dP/dt. The links must be in SU(3).
Field gauge_force(const GaugeField& links, const GaugeAction& action);

}  // namespace quarkline
