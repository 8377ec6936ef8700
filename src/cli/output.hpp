#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <string>

namespace quarkline::cli {

using Json = nlohmann::ordered_json;

/// What a command found, for a program and for a person.
struct Output {
  Json json = Json::object();
  std::string text;
  std::string failure;  ///< Set when a check failed or a solve did not converge.

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text += fmt::format(format, std::forward<Args>(args)...) + '\n';
  }

  /// A JSON key, which is also a line of the text.
  void entry(const std::string& key, const Json& value);
};

/// Numbers have 17 digits; JSON has no word for a NaN or an infinity, so those are null.
std::string to_text(const Json& json);

}  // namespace quarkline::cli
