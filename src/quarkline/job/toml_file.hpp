#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "quarkline/comm/communicator.hpp"

namespace quarkline::job {

/// A value of a TOML file, and where it stands.
struct Setting {
  struct List {};
  struct Table {};

  std::string key;  ///< Empty within a list.
  int line = 0;
  /// Dates and times, which no job uses, hold nothing.
  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table> value;
  std::vector<Setting> children;  ///< In the order of the file.
};

/// Collective: rank 0 reads the file, and every rank gets the same table or the same InputError.
Setting read_toml(const Communicator& communicator, const std::filesystem::path& path);

}  // namespace quarkline::job
