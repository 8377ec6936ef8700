#include "cli/multigrid_options.hpp"

#include <chrono>

#include "quarkline/io/gauge_file.hpp"

namespace quarkline::cli {

std::vector<Option> MultigridChoice::options() {
  return {value("--multigrid-levels", "N", levels_, "2 or 3 (default: from the volume)"),
          value("--multigrid-vectors", "N", vectors_,
                "Near-null vectors, a multiple of 8 (default: from the block)"),
          value("--multigrid-block", "X,Y,Z,T", block_, "Of the lattice (default: about 4,4,4,4)"),
          value("--multigrid-coarse-block", "X,Y,Z,T", coarse_block_,
                "Of the second level (default: about 2,2,2,2)"),
          value("--load-multigrid", "FILE", load_, "Takes the near-null vectors from a file"),
          value("--save-multigrid", "FILE", save_, "Writes them to a file")};
}

bool MultigridChoice::is_given() const {
  return levels_ || vectors_ || block_ || coarse_block_ || load_ || save_;
}

Multigrid MultigridChoice::set_up(const Dirac& dirac, bool overwrite, Output& output) const {
  if (save_) require_writable(dirac.lattice().context(), *save_, {.overwrite = overwrite});
  MultigridOptions options{.levels = levels_, .vectors = vectors_};
  if (block_ || coarse_block_)
    options.blocks = {block_.value_or(plan_multigrid(dirac.lattice().geometry()).blocks[0])};
  if (coarse_block_) options.blocks.push_back(*coarse_block_);

  const auto start = std::chrono::steady_clock::now();
  Multigrid multigrid =
      load_ ? read_multigrid(dirac, *load_, {options}) : Multigrid(dirac, options);
  dirac.lattice().context().queue().wait();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (save_) write_multigrid(multigrid, *save_, {.overwrite = overwrite});

  const std::vector<Coordinates>& blocks = multigrid.options().blocks;
  output.entry("multigrid_levels", static_cast<int>(blocks.size()) + 1);
  output.entry("multigrid_vectors", multigrid.vectors().columns());
  output.entry("multigrid_block", blocks[0]);
  if (blocks.size() > 1) output.entry("multigrid_coarse_block", blocks[1]);
  output.entry("setup_seconds", elapsed.count());
  return multigrid;
}

}  // namespace quarkline::cli
