#pragma once

#include "quarkline/job/hmc_plan.hpp"

namespace quarkline::job {

/// Where a chain stood when it was saved.
struct Checkpoint {
  Coordinates extents{};
  int trajectories = 0;
  std::uint64_t log_bytes = 0;
};

/// Reads the header, and throws InputError unless it is of the plan's chain.
Checkpoint describe_checkpoint(const Context& context, const std::filesystem::path& path,
                               const HmcPlan& plan);
/// The links with the bits that were saved.
GaugeField read_checkpoint(const Context& context, const std::filesystem::path& path);
/// Replaces the last one whole or not at all.
void write_checkpoint(const GaugeField& links, const std::filesystem::path& path,
                      const HmcPlan& plan, int trajectories, std::uint64_t log_bytes);

}  // namespace quarkline::job
