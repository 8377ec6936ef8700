#pragma once

#include <memory>

#include "quarkline/solve/multigrid/coarse_grid.hpp"

namespace quarkline {

/// (D v)(x) = X(x) v(x) + sum over the eight hops of Y_hop(x) v(x + hop)
struct CoarseOperator {
  std::shared_ptr<CoarseGrid> grid;
  Matrices diagonal;  ///< X
  Matrices links;     ///< The Y side by side, in the order of step_slot().

  [[nodiscard]] int rows() const { return diagonal.rows; }
  [[nodiscard]] Matrices vectors(int columns) const { return grid->matrices(rows(), columns); }
  [[nodiscard]] MatrixView link(int hop) const { return links.with_columns(hop * rows(), rows()); }

  [[nodiscard]] Matrices operator()(const Matrices& v) const;
};

/// D divided by its diagonal to give 1 + H, and then reduced to 1 - K on even sites. K is H H, or
/// -H on a grid that is not checkered.
class CoarseSchur {
 public:
  /// The precision is that in which H is stored.
  CoarseSchur(const CoarseOperator& op, Precision precision);

  /// out = a K in + b added. It uses the odd sites of `in` for the intermediate result.
  void step(const MatrixView& out, double a, const MatrixView& in, double b,
            const MatrixView& added) const;
  /// Gives the right-hand side on even sites, and on odd sites what reconstruct() needs.
  void reduce(const MatrixView& reduced, const MatrixView& b) const;
  void reconstruct(const MatrixView& x, const MatrixView& reduced) const;

 private:
  std::shared_ptr<CoarseGrid> grid_;
  Matrices inverse_;
  Matrices links_;
};

}  // namespace quarkline
