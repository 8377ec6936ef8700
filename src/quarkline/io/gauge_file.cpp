#include "quarkline/io/gauge_file.hpp"

#include <array>

namespace quarkline {

std::string_view name(GaugeFormat format) {
  constexpr std::array names{"nersc", "ildg", "scidac", "milc", "milc-old"};
  return names.at(static_cast<std::size_t>(format));
}

std::string_view name(ChecksumStatus status) {
  return std::array{"ok", "absent", "ignored"}.at(static_cast<std::size_t>(status));
}

std::string_view name(StoredBoundary boundary) {
  return std::array{"periodic", "antiperiodic", "open"}.at(static_cast<std::size_t>(boundary));
}

}  // namespace quarkline
