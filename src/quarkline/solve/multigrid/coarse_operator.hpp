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

/// D divided by its diagonal to give 1 + H, and then reduced to even sites.
class CoarseSchur {
 public:
  explicit CoarseSchur(const CoarseOperator& op);

  /// out = (1 - H H) in on even sites, or (1 + H) in on a grid that is not checkered. It uses the
  /// odd sites of `in` for the intermediate result.
  void apply(const Matrices& out, const Matrices& in) const;
  /// The right-hand side on even sites, and on odd sites what reconstruct() needs.
  [[nodiscard]] Matrices reduce(const Matrices& b) const;
  void reconstruct(const Matrices& x, const Matrices& reduced) const;

 private:
  std::shared_ptr<CoarseGrid> grid_;
  Matrices inverse_;
  Matrices links_;
};

}  // namespace quarkline
