#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "quarkline/core/types.hpp"

// What gauge files and the files of other fields have in common.

namespace quarkline {

/// The user's notes on a field, which come back from the file unchanged. Keys and values are UTF-8
/// with no control characters but tabs and line ends, and take at most 30,000 bytes as XML.
using Metadata = std::map<std::string, std::string>;

enum class ChecksumStatus : std::uint8_t {
  ok,
  absent,   ///< The file stores none.
  ignored,  ///< It is wrong, and ReadOptions::ignore_checksum was set.
};

constexpr std::string_view name(ChecksumStatus status) {
  return std::array{"ok", "absent", "ignored"}.at(static_cast<std::size_t>(status));
}

struct ReadOptions {
  /// The extents, for a file that stores none. It is an error if the file says otherwise.
  std::optional<Coordinates> dims;
  bool ignore_checksum = false;
};

}  // namespace quarkline
