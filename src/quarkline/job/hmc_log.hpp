#pragma once

#include <cstdio>
#include <memory>

#include "quarkline/hmc/hmc.hpp"
#include "quarkline/job/hmc_job.hpp"

namespace quarkline::job {

/// A file with a line of JSON for each trajectory. It is for one rank, and makes no collective
/// call.
class HmcLog {
 public:
  /// Holds a lock while it lives, which keeps a second run out of the folder.
  explicit HmcLog(std::filesystem::path path);

  /// Drops the lines of trajectories that were lost with a killed run.
  void cut_to(std::uint64_t bytes);
  void append(const Trajectory& trajectory);
  /// Returns its size, once that much is on the disk.
  std::uint64_t sync();

 private:
  void require(bool succeeded) const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

struct LogMeans {
  ChainMean acceptance;
  ChainMean plaquette;
  ChainMean exp_minus_delta_h;
};
/// Of the trajectories up to a number.
LogMeans read_means(const std::filesystem::path& log, int trajectories);

}  // namespace quarkline::job
