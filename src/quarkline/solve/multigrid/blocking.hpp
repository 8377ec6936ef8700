#pragma once

#include <memory>

#include "quarkline/solve/multigrid/coarse_grid.hpp"

namespace quarkline {

/// Some of the sites of each block. The first four are its upper faces.
enum class BlockPart : std::uint8_t { x_face, y_face, z_face, t_face, whole, even };

/// The sites of a level, cut into the blocks that are the sites of the next. It gathers a batch of
/// vectors into one tall matrix for each block, whose rows are indexed [chirality][slot][component]
/// with one slot for each site, and zeros in any slots left over.
class Blocking {
 public:
  Blocking(const Lattice& lattice, const Coordinates& block);
  Blocking(const CoarseGrid& finer, const Coordinates& block);

  [[nodiscard]] const Coordinates& block() const { return block_; }
  [[nodiscard]] const std::shared_ptr<CoarseGrid>& grid() const { return grid_; }

  /// Fields are single-precision spinors.
  [[nodiscard]] Matrices gather(const Field& vectors, BlockPart part) const;
  [[nodiscard]] Matrices gather(const MatrixView& vectors, BlockPart part) const;
  /// The same into a workspace(), which holds the even part of up to a cycle's batch.
  void gather(const MatrixView& blocks, const MatrixView& vectors, BlockPart part) const;
  [[nodiscard]] Matrices workspace(int components) const;
  /// The reverse, for the whole or the even part.
  void scatter(const Field& vectors, const Matrices& blocks, BlockPart part) const;
  void scatter(const MatrixView& vectors, const MatrixView& blocks, BlockPart part) const;

 private:
  struct Slots {
    int count = 0;
    bool all_taken = false;
    Buffer of_site;
  };

  /// The finer sites are in the order of their storage, with the even ones first.
  void tabulate(const std::vector<Coordinates>& sites, int even_sites, bool checkered);
  [[nodiscard]] const Slots& slots(BlockPart part) const {
    return slots_.at(static_cast<std::size_t>(part));
  }
  [[nodiscard]] Matrices room(int components, int columns, BlockPart part) const;
  void copy(const Field& vectors, const Matrices& blocks, BlockPart part, bool into_blocks) const;
  [[nodiscard]] MatrixView by_site(const MatrixView& blocks, int half, BlockPart part) const;

  Coordinates block_;
  std::shared_ptr<CoarseGrid> grid_;
  int finer_sites_ = 0;
  Buffer block_of_site_;
  std::array<Slots, dimensions + 2> slots_;
};

}  // namespace quarkline
