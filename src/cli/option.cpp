#include "cli/option.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace quarkline::cli {
namespace {

template <class T>
T number(const std::string& text, std::string_view expected) {
  T result{};
  const char* end = text.data() + text.size();
  const char* start = text.data() + std::min(text.find_first_not_of(' '), text.size());
  if (start[0] == '+' && start[1] != '-') ++start;
  const auto [stop, error] = std::from_chars(start, end, result);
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

// Through a double, so that it may be written as 1e5.
void parse(const std::string& text, int& value) {
  const auto real = number<double>(text, "an integer");
  if (real != std::trunc(real)) throw InputError(fmt::format("'{}' is not an integer", text));
  if (std::abs(real) > std::numeric_limits<int>::max())
    throw InputError(fmt::format("'{}' is out of range", text));
  value = static_cast<int>(real);
}

void parse(const std::string& text, std::uint64_t& value) {
  value = number<std::uint64_t>(text, "a non-negative integer");
}

void parse(const std::string& text, Coordinates& value) {
  std::string list = text;
  std::ranges::replace(list, 'x', ',');  // As messages print extents.
  if (std::ranges::count(list, ',') != dimensions - 1)
    throw InputError(fmt::format("'{}' is not four integers X,Y,Z,T", text));
  std::vector<int> entries;
  parse(list, entries);
  std::ranges::copy(entries, value.begin());
}

void parse(const std::string& text, std::complex<double>& value) {
  double real = 0;
  const char* end = text.data() + text.size();
  const std::string rest(std::from_chars(text.data(), end, real).ptr, end);
  if (rest.empty() || rest.size() == text.size() || !rest.ends_with('i') ||
      (rest[0] != '+' && rest[0] != '-')) {
    value = number<double>(text, "a finite number such as 1.5 or 1.5+0.2i");
    return;
  }
  const auto imaginary = number<double>(rest.substr(1, rest.size() - 2), "an imaginary part");
  value = {number<double>(text.substr(0, text.size() - rest.size()), "a real part"),
           rest[0] == '-' ? -imaginary : imaginary};
}

void parse(const std::string& text, std::string& value) { value = text; }

void parse(const std::string& text, std::filesystem::path& value) { value = text; }

std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Option flag(std::string name, bool& variable, std::string help) {
  return {std::move(name), "", std::move(help),
          [&variable](const std::string&) { variable = true; }, Option::Kind::flag};
}

}  // namespace quarkline::cli
