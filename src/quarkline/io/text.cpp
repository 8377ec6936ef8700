#include "quarkline/io/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "quarkline/core/error.hpp"

namespace quarkline::io {
namespace {

template <class Number, class... Base>
Number parse(std::string_view text, std::string_view what, std::string_view kind, Base... base) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base...);
  if (error != std::errc{} || end != text.end()) {
    throw InputError(fmt::format("{} is {}, which is not {}", what, shown(text), kind));
  }
  return value;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string start(text.substr(0, longest));
  std::ranges::replace_if(start, [](char c) { return c < ' ' || c > '~'; }, '?');
  return fmt::format("\"{}{}\"", start, text.size() > longest ? "..." : "");
}

int parse_integer(std::string_view text, std::string_view what) {
  return parse<int>(text, what, "a 32-bit integer");
}

double parse_real(std::string_view text, std::string_view what) {
  return parse<double>(text, what, "a number");
}

std::uint32_t parse_hex(std::string_view text, std::string_view what) {
  text = trimmed(text);
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
  return parse<std::uint32_t>(text, what, "a hexadecimal checksum", 16);
}

std::optional<std::string_view> xml_element(std::string_view xml, std::string_view tag) {
  const std::string opening = fmt::format("<{}>", tag);
  const std::size_t start = xml.find(opening);
  if (start == std::string_view::npos) return {};
  xml.remove_prefix(start + opening.size());
  const std::size_t end = xml.find(fmt::format("</{}>", tag));
  if (end == std::string_view::npos) return {};
  return trimmed(xml.substr(0, end));
}

}  // namespace quarkline::io
