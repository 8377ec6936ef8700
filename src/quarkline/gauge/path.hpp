#pragma once

#include <string_view>
#include <vector>

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// One step along an axis, forward (sign 1) or backward (sign -1).
struct Step {
  int mu = 0;
  int sign = 1;

  constexpr Step operator-() const { return {mu, -sign}; }
  bool operator==(const Step&) const = default;
};

using Path = std::vector<Step>;

/// The letters x, y, z, t step forward and their capitals backward, so "xyXY" is a plaquette.
/// Blanks are skipped.
Path parse_path(std::string_view letters);

/// At each site, the product of the links along the path that starts there: one colour matrix.
/// The path may have any length, and need not close.
Field path_product(const GaugeField& links, const Path& path);

}  // namespace quarkline
