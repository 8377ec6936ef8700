#pragma once

#include "quarkline/job/job.hpp"

// docs/hmc.md describes the job file and what it writes.

namespace quarkline {

/// A mean over trajectories, with its error from 20 bins. It is NaN if there are too few.
struct ChainMean {
  double value = 0;
  double error = 0;
};

struct HmcReport {
  int trajectories = 0;  ///< Of the whole chain.
  int pending = 0;       ///< Those that the job still asks for.
  std::string failure;   ///< Why it stopped early, if it did.
  /// Over the whole log, without the warm-up.
  ChainMean acceptance;
  ChainMean plaquette;
  ChainMean exp_minus_delta_h;
};

/// Runs the simulation of a job file, from its checkpoint if there is one. Collective. Mistakes in
/// the job, and a checkpoint of other physics, are an InputError before any work.
HmcReport run_hmc(const Context& context, const std::filesystem::path& job_file,
                  const JobOptions& options = {});

}  // namespace quarkline
