#pragma once

#include <filesystem>
#include <string>

namespace quarkline::io {

/// A path in whose last part {} stands for a number, or {:06} for one with leading zeros.
class FilePattern {
 public:
  /// Throws InputError unless there is exactly one such place.
  explicit FilePattern(const std::filesystem::path& pattern);

  [[nodiscard]] std::filesystem::path with(int number) const;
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
