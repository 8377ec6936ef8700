#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "quarkline/dirac/dirac.hpp"
#include "quarkline/dirac/link_format.hpp"
#include "quarkline/gauge/gauge_field.hpp"

// docs/conventions.md and docs/actions.md define each operator.

namespace quarkline {

struct WilsonOptions {
  double mass = 0;
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
  double anisotropy = 1;  ///< Spatial hops are divided by it.
};

struct CloverOptions {
  double mass = 0;
  double csw = std::numeric_limits<double>::quiet_NaN();  ///< Must be given.
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
  double anisotropy = 1;
  std::optional<double> csw_time;  ///< In place of csw in the three planes with t.
  double cf = 1;                   ///< cf - 1 is added to the mass next to open boundaries.
};

struct TwistedOptions {
  double mass = 0;
  double mu = 0;
  double csw = 0;
  std::optional<double> epsilon;  ///< Makes it a doublet, with two layers that this splits.
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
  double anisotropy = 1;
  std::optional<double> csw_time;
  double cf = 1;
};

/// One number for all slices of the fifth dimension, or one for each.
struct SliceCoefficients : std::vector<std::complex<double>> {
  using vector::vector;
  SliceCoefficients(double for_all) : vector{for_all} {}
};
inline constexpr int max_ls = 128;

/// Shamir's operator unless b and c say otherwise.
struct DomainWallOptions {
  double mass = 0;
  int ls = 8;  ///< Even.
  double m5 = 1.8;
  SliceCoefficients b{1.0};
  SliceCoefficients c{0.0};
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
};

struct LaplacianOptions {
  double mass = 0;
  int dimensions = 3;  ///< 3 leaves out time.
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
};

struct StaggeredOptions {
  double mass = 0;
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
};

struct AsqtadOptions {
  double mass = 0;
  double u0 = 1;
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
};

struct HisqOptions {
  double mass = 0;
  double naik_epsilon = 0;
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
};

constexpr double mass_from_kappa(double kappa) { return 1 / (2 * kappa) - 4; }

/// Each takes its own snapshot of the links, and leaves the gauge field alone.
Dirac wilson(const GaugeField& links, const WilsonOptions& options);
Dirac clover(const GaugeField& links, const CloverOptions& options);
Dirac twisted(const GaugeField& links, const TwistedOptions& options);
Dirac domain_wall(const GaugeField& links, const DomainWallOptions& options);
Dirac staggered(const GaugeField& links, const StaggeredOptions& options);
Dirac asqtad(const GaugeField& links, const AsqtadOptions& options);
Dirac hisq(const GaugeField& links, const HisqOptions& options);
/// mass^2 minus the covariant Laplacian, on colour vectors.
Dirac laplacian(const GaugeField& links, const LaplacianOptions& options = {});

}  // namespace quarkline
