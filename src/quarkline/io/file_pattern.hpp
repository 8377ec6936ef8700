#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace quarkline::io {

/// A path in whose last part {} stands for a number, or {:06} for one with leading zeros.
class FilePattern {
 public:
  /// Throws InputError unless there is exactly one such place.
  explicit FilePattern(const std::filesystem::path& pattern);

  [[nodiscard]] static bool is_meant_by(const std::filesystem::path& path);

  [[nodiscard]] std::filesystem::path with(int number) const;
  /// The files that have a number of any length in that place, with their numbers.
  [[nodiscard]] std::map<std::filesystem::path, int> existing() const;
  [[nodiscard]] int digits() const { return digits_; }
  /// Beside the files, with a name that neither starts nor ends as theirs do, so that a shell
  /// pattern for them leaves it out.
  [[nodiscard]] std::filesystem::path checkpoint() const;

 private:
  std::filesystem::path folder_;
  std::string before_;
  std::string after_;
  int digits_ = 0;
};

}  // namespace quarkline::io
