#pragma once

#include "quarkline/io/field_file.hpp"
#include "quarkline/solve/multigrid/multigrid.hpp"

// A multigrid set-up is kept as its near-null vectors, in a SciDAC file that any rank grid can
// read.

namespace quarkline {

struct MultigridReadOptions {
  MultigridOptions multigrid;  ///< Blocks and levels need not be those of the writer.
  ReadOptions file;
};

void write_multigrid(const Multigrid& multigrid, const std::filesystem::path& path,
                     FieldWriteOptions options = {});

/// Builds the coarse levels of this operator from the vectors in a file.
Multigrid read_multigrid(const Dirac& dirac, const std::filesystem::path& path,
                         const MultigridReadOptions& options = {});

}  // namespace quarkline
