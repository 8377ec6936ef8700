#pragma once

#include "quarkline/hmc/options.hpp"
#include "quarkline/io/gauge_file.hpp"
#include "quarkline/job/section.hpp"

namespace quarkline::job {

/// The job file of a simulation, checked and with its defaults filled in.
struct HmcPlan {
  std::filesystem::path output;
  std::optional<Coordinates> extents;  ///< A start from a file needs none.
  bool hot = false;
  std::filesystem::path start_file;  ///< Empty for a cold or a hot start.
  int trajectories = 0;
  int save_every = 0;
  GaugeFormat format = GaugeFormat::nersc;
  double checkpoint_seconds = 0;
  HmcOptions options;
  /// What makes it this chain. The algorithm may be tuned on the way, and is left out.
  Parameters parameters;
};

HmcPlan read_hmc_plan(const std::filesystem::path& file, const Setting& root);

}  // namespace quarkline::job
