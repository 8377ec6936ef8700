#pragma once

#include "quarkline/dirac/dirac.hpp"
#include "quarkline/dirac/link_format.hpp"
#include "quarkline/gauge/gauge_field.hpp"

// docs/conventions.md defines each operator.

namespace quarkline {

struct WilsonOptions {
  double mass = 0;
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
};

struct CloverOptions {
  double mass = 0;
  double csw = 1;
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
Dirac staggered(const GaugeField& links, const StaggeredOptions& options);
Dirac asqtad(const GaugeField& links, const AsqtadOptions& options);
Dirac hisq(const GaugeField& links, const HisqOptions& options);

}  // namespace quarkline
