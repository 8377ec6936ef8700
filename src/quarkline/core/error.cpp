#include "quarkline/core/error.hpp"

#include <fmt/core.h>

namespace quarkline {

std::string located(std::string_view message, const Caller& caller) {
  if (caller.line() == 0) return std::string(message);  // Python has its own traceback.
  return fmt::format("{} (called from {}:{})", message, caller.file_name(), caller.line());
}

}  // namespace quarkline
