#include "cli/output.hpp"

#include <algorithm>
#include <cmath>

namespace quarkline::cli {

void Output::entry(const std::string& key, const Json& value) {
  json[key] = value;
  std::string label = key;
  std::ranges::replace(label, '_', ' ');
  line("{:<18} {}", label, value.is_string() ? value.get<std::string>() : value.dump());
}

std::string to_text(const Json& json) {
  if (json.is_number_float() && std::isfinite(json.get<double>()))
    return fmt::format("{:.17g}", json.get<double>());
  if (json.is_primitive()) return json.dump(-1, ' ', false, Json::error_handler_t::replace);

  std::string inside;
  for (const auto& [key, value] : json.items()) {
    if (!inside.empty()) inside += ", ";
    if (json.is_object()) inside += to_text(key) + ": ";
    inside += to_text(value);
  }
  return json.is_object() ? '{' + inside + '}' : '[' + inside + ']';
}

}  // namespace quarkline::cli
