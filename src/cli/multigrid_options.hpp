#pragma once

#include "cli/option.hpp"
#include "cli/output.hpp"
#include "quarkline/io/multigrid_file.hpp"

namespace quarkline::cli {

/// The options that override, load and save a multigrid set-up. Any of them asks for multigrid.
class MultigridChoice {
 public:
  std::vector<Option> options();
  [[nodiscard]] bool is_given() const;
  /// Adds what was chosen to the output.
  [[nodiscard]] Multigrid set_up(const Dirac& dirac, bool overwrite, Output& output) const;

 private:
  std::optional<int> levels_;
  std::optional<int> vectors_;
  std::optional<Coordinates> block_;
  std::optional<Coordinates> coarse_block_;
  std::optional<std::filesystem::path> load_;
  std::optional<std::filesystem::path> save_;
};

}  // namespace quarkline::cli
