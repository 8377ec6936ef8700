#pragma once

#include <optional>

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

struct GaussianSmearing {
  /// On unit links a point becomes about exp(-r^2 / width^2).
  double width = 0;
  /// By default 2 width^2, and a quarter of that for staggered fermions. Less than three quarters
  /// of the default is unstable, and is refused.
  std::optional<int> steps;
  BoundaryPhases boundary = antiperiodic_in_time;  ///< The operator's. That of time has no effect.
};

/// The number of steps for fermions of some kind. Throws InputError for bad options.
int smearing_steps(const GaussianSmearing& smearing, FieldKind kind);

/// (1 + width^2 / (4 steps) Laplacian)^steps on every column, in the three spatial directions. The
/// Laplacian of a staggered fermion reaches two sites, which keeps tastes apart. Time slices that
/// are zero cost nothing, so a source is much cheaper to smear than a sink.
Field gaussian_smear(const GaugeField& links, const Field& fermion,
                     const GaussianSmearing& smearing, Caller caller = Caller::current());

}  // namespace quarkline
