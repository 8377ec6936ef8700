#pragma once

#include <optional>
#include <vector>

#include "quarkline/comm/exchange.hpp"
#include "quarkline/solve/multigrid/matrices.hpp"

namespace quarkline {

/// The sites of a coarse level on this rank, with any extents. The even ones are numbered first,
/// then the odd ones, and then the ghosts: copies of the neighbours that other ranks hold.
class CoarseGrid {
 public:
  static constexpr int hops = 2 * dimensions;

  /// On the ranks of a lattice.
  CoarseGrid(const Lattice& lattice, const Coordinates& local_extents);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const Context& context() const { return lattice_.context(); }
  [[nodiscard]] const Coordinates& local_extents() const { return extents_; }
  /// Whether hops join only sites of opposite parity. If not, all sites count as even.
  [[nodiscard]] bool checkered() const { return checkered_; }
  [[nodiscard]] Stretch all() const { return {0, static_cast<int>(sites_.size())}; }
  [[nodiscard]] Stretch even() const { return {0, even_sites_}; }
  [[nodiscard]] Stretch odd() const { return {even_sites_, all().count - even_sites_}; }

  /// In local coordinates.
  [[nodiscard]] const std::vector<Coordinates>& sites() const { return sites_; }
  [[nodiscard]] int number(const Coordinates& x) const;
  /// A table on the device of each site's neighbour. Those of later hops follow it.
  [[nodiscard]] const int* neighbours(int hop) const {
    return neighbours_.data<int>() + hop * sites_.size();
  }

  /// Uninitialised, with room for ghosts.
  [[nodiscard]] Matrices matrices(int rows, int columns) const {
    return {context(), all().count + ghosts_, rows, columns};
  }
  /// The same, for batches of any size up to so many columns.
  [[nodiscard]] Matrices workspace(int rows, int columns = cycle_batch) const {
    return Matrices::by_columns(context(), all().count + ghosts_, rows, columns);
  }
  /// Whether hops and sums only queue kernels, so that a graph can hold them.
  [[nodiscard]] bool replayable() const { return faces_.empty() && context().network().local(); }
  void fetch_ghosts(const MatrixView& field);

 private:
  /// The ghosts that one hop needs.
  struct Face {
    int send_to = 0;
    int receive_from = 0;
    Stretch ghosts;
    Buffer sent_sites;
  };

  void number_sites();
  void link_sites(int mu, int step, std::vector<int>& neighbours);

  Lattice lattice_;
  Coordinates extents_;
  bool checkered_ = true;
  int even_sites_ = 0;
  int ghosts_ = 0;
  std::vector<Coordinates> sites_;
  std::vector<int> numbers_;  // In lexicographic order.
  Buffer neighbours_;
  std::vector<Face> faces_;
  std::optional<Exchange> exchange_;
  std::size_t exchanged_entries_ = 0;  // For each site.
};

/// Extents or coordinates, in units of a block.
constexpr Coordinates in_blocks(const Coordinates& x, const Coordinates& block) {
  return {x[0] / block[0], x[1] / block[1], x[2] / block[2], x[3] / block[3]};
}

/// The number of a site in a box, with x fastest.
constexpr int lexicographic(const Coordinates& x, const Coordinates& extents) {
  return x[0] + extents[0] * (x[1] + extents[1] * (x[2] + extents[2] * x[3]));
}

}  // namespace quarkline
