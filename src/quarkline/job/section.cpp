#include "quarkline/job/section.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace quarkline::job {
namespace {

/// The fewest insertions, deletions and replacements that turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (const unsigned char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (std::tolower(letter) == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// A name that begins as the word does is near, however they end: the word may abbreviate it.
std::optional<std::string> near_name(const std::string& word, const Names& names) {
  const auto distances = [&](const std::string& name) {
    const bool abbreviates = name.starts_with(word.substr(0, 4));
    const std::size_t distance = edit_distance(word, name);
    return std::pair(abbreviates ? std::min<std::size_t>(distance, 1) : distance, distance);
  };
  const auto nearest = std::ranges::min_element(names, {}, distances);
  if (nearest == names.end() || 2 * distances(*nearest).first > word.size()) return {};
  return *nearest;
}

std::string suggestion(const std::string& word, const Names& names) {
  if (names.empty()) return "the job defines none";
  const std::optional<std::string> near = near_name(word, names);
  return fmt::format("{} choices are: {}", near ? "did you mean '" + *near + "'? The" : "the",
                     fmt::join(names, ", "));
}

std::string describe_setting(const Setting& setting) {
  const auto& value = setting.value;
  if (const auto* flag = std::get_if<bool>(&value)) return fmt::format("{}", *flag);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return fmt::format("{}", *whole);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:#}", *real);
  if (const auto* text = std::get_if<std::string>(&value)) return "the text \"" + *text + '"';
  if (std::holds_alternative<Setting::List>(value))
    return fmt::format("a list of {}", setting.children.size());
  return std::holds_alternative<Setting::Table>(value) ? "a table" : "a date or time";
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && name.size() <= 100 && std::ranges::all_of(name, [](unsigned char c) {
    return (c < 128 && std::isalnum(c) != 0) || c == '_' || c == '-';
  });
}

}  // namespace

Section::Section(const std::filesystem::path& file, const Setting& root, Parameters& parameters)
    : file_(&file), table_(&root), parameters_(&parameters) {}

void Section::allow(const Names& keys) const {
  for (const Setting& child : table_->children) {
    if (std::ranges::contains(keys, child.key)) continue;
    const bool may_be_misplaced = !name_.empty() && !near_name(child.key, keys);
    fail_at(child.line,
            fmt::format("unknown key '{}'{}; {}{}", child.key,
                        name_.empty() ? "" : " in [" + name_ + "]", suggestion(child.key, keys),
                        may_be_misplaced ? ". A key belongs to the last [table] above it" : ""));
  }
}

std::string Section::kind(const Names& common, const std::map<std::string, Names>& kinds) const {
  const std::string chosen = has("kind") ? one_of("kind", names_in(kinds)) : "";
  Names keys{"kind"};
  keys.insert(keys.end(), common.begin(), common.end());
  for (const auto& [name, own] : kinds) {
    for (const std::string& key : own) {
      if ((chosen.empty() || name == chosen) && !std::ranges::contains(keys, key))
        keys.push_back(key);
    }
  }
  allow(keys);
  return one_of("kind", names_in(kinds));
}

Section Section::table(const std::string& key) const {
  static const Setting absent{.value = Setting::Table{}};
  Section inner = *this;
  inner.table_ = has(key) ? find(key) : &absent;
  inner.name_ = dotted(key);
  if (!std::holds_alternative<Setting::Table>(inner.table_->value))
    fail_type(key, *inner.table_, fmt::format("a table, as after [{}]", inner.name_));
  return inner;
}

std::vector<std::pair<std::string, Section>> Section::named_tables(const std::string& key) const {
  if (has(key) && !std::holds_alternative<Setting::Table>(find(key)->value))
    fail_type(key, *find(key), fmt::format("tables with names, as after [{}.NAME]", dotted(key)));
  const Section outer = table(key);
  std::vector<std::pair<std::string, Section>> tables;
  for (const Setting& child : outer.table_->children) {
    if (!std::holds_alternative<Setting::Table>(child.value))
      outer.fail(child.key, fmt::format("belongs in a table with a name: [{}.NAME]", outer.name_));
    if (!is_plain_name(child.key))
      outer.fail(child.key, "needs a name of up to 100 ASCII letters, digits, _ and -");
    tables.emplace_back(child.key, outer.table(child.key));
  }
  return tables;
}

Section Section::unrecorded() const {
  Section same = *this;
  same.parameters_ = nullptr;
  return same;
}

int Section::within(const std::string& key, int least, int most,
                    std::optional<int> fallback) const {
  const int value = get(key, fallback);
  if (value < least || value > most)
    fail(key, fmt::format("must be from {} to {}, not {}", least, most, value));
  return value;
}

double Section::positive(const std::string& key, std::optional<double> fallback) const {
  const double value = get(key, fallback);
  if (value <= 0) fail(key, fmt::format("must be positive, not {}", value));
  return value;
}

std::string Section::one_of(const std::string& key, const Names& choices,
                            const std::optional<std::string>& fallback) const {
  if (!has(key) && !fallback)
    fail(key, fmt::format("is missing; the choices are: {}", fmt::join(choices, ", ")));
  std::string value = get(key, fallback);
  require_among(key, value, choices);
  return value;
}

void Section::require_among(const std::string& key, const std::string& value,
                            const Names& choices) const {
  if (!std::ranges::contains(choices, value))
    fail(key, fmt::format("cannot be '{}'; {}", value, suggestion(value, choices)));
}

void Section::fail(const std::string& key, std::string_view message) const {
  fail_at(has(key) ? find(key)->line : table_->line,
          fmt::format("{} {}", key.empty() ? '[' + name_ + ']' : dotted(key), message));
}

const Setting* Section::find(const std::string& key) const {
  const auto found = std::ranges::find(table_->children, key, &Setting::key);
  return found == table_->children.end() ? nullptr : &*found;
}

std::string Section::dotted(const std::string& key) const {
  return name_.empty() ? key : name_ + '.' + key;
}

void Section::fail_at(int line, std::string_view message) const {
  throw InputError(fmt::format("{}{}: {}", file_->string(),
                               line > 0 ? fmt::format(", line {}", line) : "", message));
}

void Section::fail_type(const std::string& key, const Setting& setting,
                        std::string_view wanted) const {
  fail_at(setting.line,
          fmt::format("{} needs {}, not {}", dotted(key), wanted, describe_setting(setting)));
}

void Section::read(const std::string& key, const Setting& setting, bool& value) const {
  if (!std::holds_alternative<bool>(setting.value)) fail_type(key, setting, "true or false");
  value = std::get<bool>(setting.value);
}

void Section::read(const std::string& key, const Setting& setting, int& value) const {
  double number = NAN;  // TOML takes 1e5 for a real number.
  if (const auto* real = std::get_if<double>(&setting.value)) number = *real;
  if (const auto* whole = std::get_if<std::int64_t>(&setting.value))
    number = static_cast<double>(*whole);
  if (number != std::trunc(number)) fail_type(key, setting, "a whole number");
  if (std::abs(number) > std::numeric_limits<int>::max())
    fail_type(key, setting, "a number that fits 32 bits");
  value = static_cast<int>(number);
}

void Section::read(const std::string& key, const Setting& setting, std::uint64_t& value) const {
  const auto* whole = std::get_if<std::int64_t>(&setting.value);
  if (whole == nullptr || *whole < 0) fail_type(key, setting, "a whole number from 0 on");
  value = *whole;
}

void Section::read(const std::string& key, const Setting& setting, double& value) const {
  const auto* whole = std::get_if<std::int64_t>(&setting.value);
  const auto* real = std::get_if<double>(&setting.value);
  if (whole == nullptr && (real == nullptr || !std::isfinite(*real)))
    fail_type(key, setting, "a finite number");
  value = whole != nullptr ? static_cast<double>(*whole) : *real;
}

void Section::read(const std::string& key, const Setting& setting, std::string& value) const {
  if (!std::holds_alternative<std::string>(setting.value))
    fail_type(key, setting, "text in quotes");
  value = std::get<std::string>(setting.value);
}

}  // namespace quarkline::job
