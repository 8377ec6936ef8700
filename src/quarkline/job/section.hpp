#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "quarkline/core/error.hpp"
#include "quarkline/job/toml_file.hpp"

namespace quarkline::job {

/// What decides a job's results: dotted keys with their values in JSON, defaults included.
using Parameters = std::map<std::string, std::string>;
using Names = std::vector<std::string>;

/// Reads one table of a job file. Every mistake is an InputError with the file and the line, and
/// every value that is read goes into the parameters. The arguments must outlive it.
class Section {
 public:
  Section(const std::filesystem::path& file, const Setting& root, Parameters& parameters);

  /// Refuses any other key. Call it first, so that a misspelt key is not reported as missing.
  void allow(const Names& keys) const;
  /// Reads the key "kind", and allows the common keys and those of that kind.
  [[nodiscard]] std::string kind(const Names& common,
                                 const std::map<std::string, Names>& kinds) const;

  [[nodiscard]] bool has(const std::string& key) const { return find(key) != nullptr; }
  /// An absent table reads as an empty one.
  [[nodiscard]] Section table(const std::string& key) const;
  /// The tables [key.NAME], in the order of the file.
  [[nodiscard]] std::vector<std::pair<std::string, Section>> named_tables(
      const std::string& key) const;
  /// The same table, for values that do not change the results.
  [[nodiscard]] Section unrecorded() const;

  /// T is bool, int, std::uint64_t, double, std::string, or a vector or array of those. One string,
  /// number or momentum may stand for a list of one. Without a fallback, the key is required.
  template <class T>
  T get(const std::string& key, const std::optional<T>& fallback = {}) const {
    T value{};
    if (const Setting* setting = find(key)) {
      read(key, *setting, value);
    } else if (fallback) {
      value = *fallback;
    } else {
      fail(key, "is missing");
    }
    record(key, value);
    return value;
  }
  template <class T>
  std::optional<T> get_if_given(const std::string& key) const {
    return has(key) ? std::optional(get<T>(key)) : std::nullopt;
  }
  [[nodiscard]] int within(const std::string& key, int least, int most,
                           std::optional<int> fallback = {}) const;
  [[nodiscard]] double positive(const std::string& key, std::optional<double> fallback = {}) const;
  [[nodiscard]] std::string one_of(const std::string& key, const Names& choices,
                                   const std::optional<std::string>& fallback = {}) const;
  /// One of some values, by the name that the library gives it.
  template <class T, std::size_t Count>
  T choice(const std::string& key, const std::array<T, Count>& values,
           const std::optional<std::string>& fallback = {}) const {
    Names names;
    for (const T value : values) names.emplace_back(name(value));
    return values.at(std::ranges::find(names, one_of(key, names, fallback)) - names.begin());
  }

  template <class T>
  void record(const std::string& key, const T& value) const {
    if (parameters_ != nullptr) (*parameters_)[dotted(key)] = to_json(value);
  }

  /// The message continues a sentence that begins with the key; an empty key stands for the table.
  [[noreturn]] void fail(const std::string& key, std::string_view message) const;
  void require_among(const std::string& key, const std::string& value, const Names& choices) const;
  /// Runs one of the library's own checks, and gives its InputError the place of the key.
  template <class Check>
  auto checked(const std::string& key, const Check& check) const {
    try {
      return check();
    } catch (const InputError& error) {
      fail(key, fmt::format("is wrong: {}", error.what()));
    }
  }

 private:
  [[nodiscard]] const Setting* find(const std::string& key) const;
  [[nodiscard]] std::string dotted(const std::string& key) const;
  [[noreturn]] void fail_at(int line, std::string_view message) const;
  [[noreturn]] void fail_type(const std::string& key, const Setting& setting,
                              std::string_view wanted) const;

  void read(const std::string& key, const Setting& setting, bool& value) const;
  void read(const std::string& key, const Setting& setting, int& value) const;
  void read(const std::string& key, const Setting& setting, std::uint64_t& value) const;
  void read(const std::string& key, const Setting& setting, double& value) const;
  void read(const std::string& key, const Setting& setting, std::string& value) const;
  template <class T>
  void read(const std::string& key, const Setting& setting, std::vector<T>& values) const {
    if (std::is_same_v<T, std::string> && std::holds_alternative<std::string>(setting.value))
      return read(key, setting, values.emplace_back());
    if (std::is_arithmetic_v<T> && !std::holds_alternative<Setting::List>(setting.value))
      return read(key, setting, values.emplace_back());
    if (!std::holds_alternative<Setting::List>(setting.value) || setting.children.empty())
      fail_type(key, setting, "a list with entries");
    if (std::is_same_v<T, std::array<int, 3>> &&
        !std::holds_alternative<Setting::List>(setting.children[0].value))
      return read(key, setting, values.emplace_back());
    for (const Setting& child : setting.children) read(key, child, values.emplace_back());
  }
  template <std::size_t Count>
  void read(const std::string& key, const Setting& setting, std::array<int, Count>& values) const {
    if (!std::holds_alternative<Setting::List>(setting.value) || setting.children.size() != Count)
      fail_type(key, setting, fmt::format("a list of {} whole numbers", Count));
    for (std::size_t i = 0; i < Count; ++i) read(key, setting.children[i], values[i]);
  }

  /// Recorded strings are names, which need no escapes.
  template <class T>
  static std::string to_json(const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
      return '"' + value + '"';
    } else if constexpr (std::is_arithmetic_v<T>) {
      return fmt::format("{}", value);
    } else {
      Names entries;
      for (const auto& entry : value) entries.push_back(to_json(entry));
      return fmt::format("[{}]", fmt::join(entries, ","));
    }
  }

  const std::filesystem::path* file_;
  const Setting* table_;
  Parameters* parameters_;
  std::string name_;
};

template <class Value>
Names names_in(const std::map<std::string, Value>& map) {
  Names names;
  for (const auto& entry : map) names.push_back(entry.first);
  return names;
}

}  // namespace quarkline::job
