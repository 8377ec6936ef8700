#include "cli/option.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace quarkline::cli {
namespace {

template <class T>
T number(const std::string& text, std::string_view expected) {
  T result{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, result);
  if (error == std::errc::result_out_of_range)
    throw InputError(fmt::format("'{}' is out of range", text));
  if (error != std::errc{} || stop != end || !std::isfinite(result))
    throw InputError(fmt::format("'{}' is not {}", text, expected));
  return result;
}

}  // namespace

void parse(const std::string& text, double& value) {
  value = number<double>(text, "a finite number");
}

void parse(const std::string& text, int& value) { value = number<int>(text, "an integer"); }

void parse(const std::string& text, std::uint64_t& value) {
  value = number<std::uint64_t>(text, "a non-negative integer");
}

void parse(const std::string& text, Coordinates& value) {
  if (std::ranges::count(text, ',') != dimensions - 1)
    throw InputError(fmt::format("'{}' is not four integers X,Y,Z,T", text));
  std::size_t start = 0;
  for (int& entry : value) {
    const std::size_t comma = text.find(',', start);
    parse(text.substr(start, comma - start), entry);
    start = comma + 1;
  }
}

void parse(const std::string& text, std::string& value) { value = text; }

void parse(const std::string& text, std::filesystem::path& value) { value = text; }

Option flag(std::string name, bool& variable, std::string help) {
  return {std::move(name), "", std::move(help),
          [&variable](const std::string&) { variable = true; }, Option::Kind::flag};
}

}  // namespace quarkline::cli
