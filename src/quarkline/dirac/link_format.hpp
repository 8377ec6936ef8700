#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace quarkline {

/// How an operator stores its links. Both give results that are accurate to the precision in use.
enum class LinkFormat : std::uint8_t {
  compressed,  ///< Two rows of a unitary link, and no more bits than the precision needs.
  full,        ///< All 18 numbers at 64, 32 or 16 bits. Links need not be unitary.
};
inline constexpr std::array all_link_formats{LinkFormat::compressed, LinkFormat::full};

constexpr std::string_view name(LinkFormat format) {
  return format == LinkFormat::compressed ? "compressed" : "full";
}

}  // namespace quarkline
