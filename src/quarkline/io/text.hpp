#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The text inside headers. A parser throws InputError, naming `what`, unless all of the text, less
// the blanks around it, is one number.

namespace quarkline::io {

inline constexpr std::string_view blanks = " \t\r\n";

std::string_view trimmed(std::string_view text);

/// In quotes, shortened, and with nothing that a terminal would act on.
std::string shown(std::string_view text);

int parse_integer(std::string_view text, std::string_view what);
double parse_real(std::string_view text, std::string_view what);
/// With or without "0x" and leading zeros.
std::uint32_t parse_hex(std::string_view text, std::string_view what);

/// What lies between the first <tag> and its </tag>, trimmed. Real files hold XML that is not well
/// formed, so an XML parser would refuse them.
std::optional<std::string_view> xml_element(std::string_view xml, std::string_view tag);

}  // namespace quarkline::io
