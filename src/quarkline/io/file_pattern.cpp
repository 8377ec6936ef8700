#include "quarkline/io/file_pattern.hpp"

#include <fmt/core.h>

#include "quarkline/core/error.hpp"

namespace quarkline::io {

FilePattern::FilePattern(const std::filesystem::path& pattern) : folder_(pattern.parent_path()) {
  const std::string name = pattern.filename();
  for (digits_ = 0; digits_ <= 9; ++digits_) {
    const std::string place = digits_ == 0 ? "{}" : fmt::format("{{:0{}}}", digits_);
    const std::size_t at = name.find(place);
    if (at == std::string::npos) continue;
    before_ = name.substr(0, at);
    after_ = name.substr(at + place.size());
    if ((before_ + after_).find('{') == std::string::npos) return;
  }
  throw InputError(fmt::format(
      "{}: the file name of an ensemble needs one {{}}, or {{:06}} for leading zeros, where the "
      "number of sweeps goes",
      pattern.string()));
}

std::filesystem::path FilePattern::with(int number) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

std::filesystem::path FilePattern::checkpoint() const {
  return folder_ / fmt::format("resume-{}N{}.checkpoint", before_, after_);
}

}  // namespace quarkline::io
