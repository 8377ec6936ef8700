#include "quarkline/io/file_pattern.hpp"

#include <fmt/core.h>

#include <charconv>

#include "quarkline/core/error.hpp"

namespace quarkline::io {

namespace {

constexpr int most_digits = 9;

std::string place_for(int digits) { return digits == 0 ? "{}" : fmt::format("{{:0{}}}", digits); }

}  // namespace

bool FilePattern::is_meant_by(const std::filesystem::path& path) {
  for (int digits = 0; digits <= most_digits; ++digits)
    if (path.filename().string().contains(place_for(digits))) return true;
  return false;
}

FilePattern::FilePattern(const std::filesystem::path& pattern) : folder_(pattern.parent_path()) {
  const std::string name = pattern.filename();
  for (digits_ = 0; digits_ <= most_digits; ++digits_) {
    const std::string place = place_for(digits_);
    const std::size_t at = name.find(place);
    if (at == std::string::npos) continue;
    before_ = name.substr(0, at);
    after_ = name.substr(at + place.size());
    if (!(before_ + after_).contains('{')) return;
  }
  throw InputError(fmt::format(
      "{}: the file name of an ensemble needs one {{}}, or {{:06}} for leading zeros, where the "
      "number of sweeps goes",
      pattern.string()));
}

std::filesystem::path FilePattern::with(int number) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

std::map<std::filesystem::path, int> FilePattern::existing() const {
  std::map<std::filesystem::path, int> files;
  std::error_code ignored;  // Writing will name the cause.
  for (const auto& entry : std::filesystem::directory_iterator(folder_ / ".", ignored)) {
    const std::string name = entry.path().filename();
    if (name.size() <= before_.size() + after_.size()) continue;
    if (!name.starts_with(before_) || !name.ends_with(after_) || entry.is_directory(ignored))
      continue;
    const char* const end = name.data() + name.size() - after_.size();
    int number = -1;
    if (std::from_chars(name.data() + before_.size(), end, number).ptr == end && number >= 0)
      files.emplace(folder_ / name, number);
  }
  return files;
}

std::filesystem::path FilePattern::checkpoint() const {
  return folder_ / fmt::format("resume-{}N{}.checkpoint", before_, after_);
}

}  // namespace quarkline::io
