#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "quarkline/solve/multigrid/coarse_grid.hpp"

namespace quarkline {

/// Restarted, flexible GCR for A x = b on the even sites of a coarse level. It holds all its memory
/// and keeps its coefficients on the device, so a graph can hold its iterations.
class CoarseGcr {
 public:
  /// Given r, it sets z to an approximate solution, and w = -A z. All odd sites are its to use.
  using Direction =
      std::function<void(const MatrixView& z, const MatrixView& w, const MatrixView& r)>;

  CoarseGcr(std::shared_ptr<CoarseGrid> grid, int rows, int basis_size);

  /// From x = 0, for at most a cycle's batch.
  void start(const MatrixView& b);
  void iterate(const Direction& direction);

  /// The first columns of each. The solution has room on all sites.
  [[nodiscard]] MatrixView solution(int columns) const;
  [[nodiscard]] MatrixView residual(int columns) const;

  /// Of each column k of the basis with column k % x.columns of x. It waits for the device.
  [[nodiscard]] std::vector<OverlapSums> overlaps(const MatrixView& basis,
                                                  const MatrixView& x) const;

 private:
  void sum_overlaps(const MatrixView& basis, const MatrixView& x) const;
  void project_out(const MatrixView& pair, const MatrixView& basis) const;

  std::shared_ptr<CoarseGrid> grid_;
  int basis_size_;
  int columns_ = 0;
  int step_ = 0;
  // A pair stacks x on r, or z on w, since the two always take the same linear combination.
  Matrices state_;
  Matrices basis_;
  int group_size_;
  int groups_;
  Buffer sums_;
  Buffer partials_;
};

}  // namespace quarkline
