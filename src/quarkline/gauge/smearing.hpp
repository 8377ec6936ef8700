#pragma once

#include <cstdint>

#include "quarkline/gauge/gauge_field.hpp"

// Each smearing replaces all links at once, `steps` times over. Only links and staples in the given
// directions take part, so `spatial_directions` smears within time slices and leaves the time links
// alone. Zero links, as on an open boundary, stay zero.

namespace quarkline {

/// The way from a sum of paths V back to SU(3). Both are gauge covariant.
enum class Su3Projection : std::uint8_t {
  polar,          ///< V (V^+ V)^(-1/2), over the cube root of its determinant.
  largest_trace,  ///< The U that maximises Re tr U V^+.
};

/// U -> projection of (1 - alpha) U + alpha times the mean of its staples.
struct ApeOptions {
  double alpha = 0.5;
  int steps = 1;
  Directions directions = all_directions;
  Su3Projection projection = Su3Projection::polar;
};

/// U -> exp(rho TA(C U^+)) U, where C is the sum of its staples.
struct StoutOptions {
  double rho = 0.1;
  int steps = 1;
  Directions directions = all_directions;
  /// Any value but 1 gives over-improved stout smearing, usually with -0.25 and rho = 0.06: C is
  /// (5 - 2 epsilon)/3 times the staples, minus (1 - epsilon)/12 times those of the rectangles.
  double epsilon = 1;
};

/// Nested APE steps within the hypercubes that touch a link, with alpha1 for the outermost. Three
/// directions have two levels, and no use for alpha3.
struct HypOptions {
  double alpha1 = 0.75;
  double alpha2 = 0.6;
  double alpha3 = 0.3;
  int steps = 1;
  Directions directions = all_directions;
  Su3Projection projection = Su3Projection::polar;
};

GaugeField ape_smear(const GaugeField& links, const ApeOptions& options = {});
GaugeField stout_smear(const GaugeField& links, const StoutOptions& options = {});
GaugeField hyp_smear(const GaugeField& links, const HypOptions& options = {});

}  // namespace quarkline
