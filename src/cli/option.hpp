#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "quarkline/core/error.hpp"
#include "quarkline/core/types.hpp"

// Commands describe their options as data, so that one file alone compiles the parser.

namespace quarkline::cli {

struct Option {
  enum class Kind : std::uint8_t { flag, value, list, repeated };

  std::string name;  ///< "--mass", or "FILE" for a positional argument.
  std::string placeholder;
  std::string help;
  /// Called for each value given; throws InputError for a bad one.
  std::function<void(const std::string& text)> set;
  Kind kind = Kind::value;
  bool is_required = false;

  [[nodiscard]] Option required() && {
    is_required = true;
    return std::move(*this);
  }
};

/// Each reads the whole text, or throws InputError. Numbers are decimal and finite.
void parse(const std::string& text, double& value);
void parse(const std::string& text, int& value);
void parse(const std::string& text, std::uint64_t& value);
/// Such as 1.5, 1.5+0.2i or 1.5-0.2i.
void parse(const std::string& text, std::complex<double>& value);
void parse(const std::string& text, Coordinates& value);
void parse(const std::string& text, std::string& value);
void parse(const std::string& text, std::filesystem::path& value);

template <class T>
void parse(const std::string& text, std::optional<T>& value) {
  T parsed{};
  parse(text, parsed);
  value = parsed;
}

/// A list with commas.
template <class T>
void parse(const std::string& text, std::vector<T>& values) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    parse(text.substr(start, end - start), values.emplace_back());
    start = end + 1;
  }
}

std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second);

// The variable that an option sets must outlive it.

Option flag(std::string name, bool& variable, std::string help);

template <class T>
Option value(std::string name, std::string placeholder, T& variable, std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&variable](const std::string& text) { parse(text, variable); }};
}

template <class T>
Option positive_value(std::string name, std::string placeholder, T& variable, std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&variable](const std::string& text) {
            parse(text, variable);
            if (variable <= 0) throw InputError("must be positive, not " + text);
          }};
}

/// A solver stops at once for a tolerance of 1 or more, which a lost minus sign makes.
template <class T>
Option tolerance_value(T& variable, std::string help) {
  Option option = positive_value("--tolerance", "R", variable, std::move(help));
  option.set = [&variable, set = option.set](const std::string& text) {
    set(text);
    if (variable >= 1) throw InputError("must be below 1, not " + text);
  };
  return option;
}

/// An option that may be given several times.
template <class T>
Option repeated(std::string name, std::string placeholder, std::vector<T>& variable,
                std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&variable](const std::string& text) { parse(text, variable.emplace_back()); },
          Option::Kind::repeated};
}

template <class T>
using Choices = std::vector<std::pair<std::string, T>>;

/// Each value under the name that the library gives it.
template <class T, std::size_t count>
Choices<T> named(const std::array<T, count>& values) {
  Choices<T> choices;
  for (const T choice : values) choices.emplace_back(name(choice), choice);
  return choices;
}

/// The same, after "auto", which leaves the choice to the library.
template <class T, std::size_t count>
Choices<std::optional<T>> auto_or_named(const std::array<T, count>& values) {
  Choices<std::optional<T>> choices{{"auto", std::nullopt}};
  for (const T choice : values) choices.emplace_back(name(choice), choice);
  return choices;
}

template <class T, class Store>
Option choice_option(std::string name, Choices<T> choices, std::string help, Store store) {
  std::string names;
  for (const auto& choice : choices) names += (names.empty() ? "" : "|") + choice.first;
  return {std::move(name), names, std::move(help),
          [names, choices = std::move(choices),
           store = std::move(store)](const std::string& text) mutable {
            for (const auto& [key, choice] : choices)
              if (key == text) return store(choice);
            throw InputError("'" + text + "' is not one of " + names);
          }};
}

template <class T>
Option one_of(std::string name, Choices<T> choices, T& variable, std::string help) {
  return choice_option(std::move(name), std::move(choices), std::move(help),
                       [&variable](const T& choice) { variable = choice; });
}

/// A list with commas, which replaces the variable's default entries.
template <class T>
Option some_of(std::string name, Choices<T> choices, std::vector<T>& variable, std::string help) {
  Option option = choice_option(std::move(name), std::move(choices), std::move(help),
                                [&variable, first = true](const T& choice) mutable {
                                  if (std::exchange(first, false)) variable.clear();
                                  variable.push_back(choice);
                                });
  option.kind = Option::Kind::list;
  return option;
}

}  // namespace quarkline::cli
