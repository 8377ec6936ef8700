#pragma once

#include <set>

#include "quarkline/job/npz.hpp"
#include "quarkline/job/section.hpp"

namespace quarkline::job {

/// How the arrays of one result came about.
struct Provenance {
  std::uint32_t gauge_crc = 0;
  double plaquette = 0;
  int solves = 0;
  std::int64_t iterations = 0;
  double worst_residual = 0;
  std::string device;
  std::array<int, 4> ranks{};
};

/// A folder with one result for each configuration, all of the same parameters. One rank uses it.
class ResultFolder {
 public:
  ResultFolder(std::filesystem::path folder, Parameters parameters);

  [[nodiscard]] std::filesystem::path result_of(const std::filesystem::path& configuration) const;

  /// Throws InputError if a result in the folder has other parameters. Each is read only once.
  void require_one_job();
  /// Throws InputError if the result is there but damaged, or is that of another gauge file.
  [[nodiscard]] bool has_result(const std::filesystem::path& configuration) const;
  /// Makes the folder, and throws InputError if the result could not be written.
  void require_writable(const std::filesystem::path& configuration) const;

  /// The file appears whole or not at all.
  void write(const std::filesystem::path& configuration, NpzWriter arrays,
             const Provenance& provenance);

 private:
  std::filesystem::path folder_;
  Parameters parameters_;
  std::set<std::filesystem::path> seen_;
};

}  // namespace quarkline::job
