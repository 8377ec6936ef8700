#pragma once

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// Means of Re tr P / 3.
struct Plaquette {
  double spatial = 0;
  double temporal = 0;
  [[nodiscard]] double mean() const { return (spatial + temporal) / 2; }
};

Plaquette plaquette(const GaugeField& links);

/// The mean of Re tr U / 3.
double link_trace(const GaugeField& links);

/// The clover field strength (Q - Q^+) / 8, trace kept, in the planes xy, xz, yz, xt, yt, zt.
Field field_strength(const GaugeField& links);

}  // namespace quarkline
