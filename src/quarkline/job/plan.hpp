#pragma once

#include <functional>

#include "quarkline/dirac/action_choice.hpp"
#include "quarkline/gauge/gauge_fixing.hpp"
#include "quarkline/job/section.hpp"
#include "quarkline/measure/noise_source.hpp"
#include "quarkline/measure/quark_smearing.hpp"
#include "quarkline/measure/spin_matrix.hpp"
#include "quarkline/measure/three_point.hpp"
#include "quarkline/solve/solve.hpp"

// A job file, checked and with its defaults filled in. An empty name stands for no smearing.

namespace quarkline::job {

constexpr bool is_staggered(Action action) {
  return action == Action::staggered || action == Action::asqtad || action == Action::hisq;
}

struct SmearingPlan {
  GaussianSmearing gaussian;
  std::function<GaugeField(const GaugeField&)> smear_links;  ///< Empty to use them as they are.
};

struct SourcePlan {
  Coordinates origin{};
  std::string smearing;
  bool needs_fixed_gauge = false;
  std::function<Field(const Dirac&)> make;  ///< Empty for noise.
  std::optional<NoiseOptions> noise;
  int hits = 1;
};

enum class Observable : std::uint8_t {
  mesons,
  nucleon,
  omega,
  meson_three_point,
  nucleon_three_point,
  traces,
};

struct MeasurementPlan {
  std::string name;
  Observable observable = Observable::mesons;
  Names quarks;
  Names sources;  ///< One for each quark.
  std::string sink_smearing;
  Projection projection;
  std::vector<SpinMatrix> gammas;

  // For three-point functions.
  Sink sink;
  std::string final_quark;
  SpinMatrix sink_gamma;  ///< For the nucleon, its projector.
  SpinMatrix source_gamma;
};

struct Plan {
  std::filesystem::path output;
  SolveOptions solver;
  std::optional<GaugeFixingOptions> gauge_fixing;
  std::map<std::string, ActionChoice> quarks;
  std::map<std::string, SmearingPlan> smearings;
  std::map<std::string, SourcePlan> sources;
  std::vector<MeasurementPlan> measurements;
  Parameters parameters;
};

/// All but the configurations. Sites and times are checked against the extents.
Plan read_plan(const std::filesystem::path& file, const Setting& root, const Coordinates& extents);

/// One table of [quarks], which may have further keys.
ActionChoice read_quark(const Section& section, const Names& further_keys = {});

/// Refuses a rank grid that the quark's operator would refuse only once the work has begun.
void require_wide_boxes(const Geometry& geometry, const ActionChoice& quark);

/// One table of [measurements], in a plan that has all its other parts.
MeasurementPlan read_measurement(const std::string& name, const Section& section, const Plan& plan,
                                 const Coordinates& extents);

}  // namespace quarkline::job
