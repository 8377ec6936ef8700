#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "quarkline/io/gauge_file.hpp"

// docs/jobs.md describes job files and their results.

namespace quarkline {

struct JobOptions {
  ReadOptions read;
  bool check_only = false;  ///< Makes every check that comes before the work, and writes nothing.
};

enum class JobStatus : std::uint8_t {
  measured,
  skipped,      ///< It had a result already.
  pending,      ///< It has none, and the job was only checked.
  unconverged,  ///< It has none, because a solve or the gauge fixing failed.
};

constexpr std::string_view name(JobStatus status) {
  return std::array{"measured", "skipped", "pending", "unconverged"}.at(
      static_cast<std::size_t>(status));
}

struct JobItem {
  std::filesystem::path configuration;
  std::filesystem::path result;
  JobStatus status = JobStatus::pending;
  std::string failure;  ///< What did not converge.
};

struct JobReport {
  std::vector<JobItem> items;

  [[nodiscard]] int count(JobStatus status) const;
};

/// Measures every configuration of a job file that has no result yet. Collective.
/// Mistakes in the job, and results of other parameters in its folder, are an InputError before any
/// work. A gauge file that proves to be corrupt is one after the others have been measured.
JobReport run_job(const Context& context, const std::filesystem::path& job_file,
                  const JobOptions& options = {});

}  // namespace quarkline
