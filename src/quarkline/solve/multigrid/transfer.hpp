#pragma once

#include "quarkline/solve/multigrid/matrices.hpp"

namespace quarkline {

/// The prolongator P and the restrictor P^+, between gathered blocks and coarse vectors. Each
/// chirality of each basis vector is a column of P, so that P commutes with gamma5.
class Transfer {
 public:
  /// From gathered vectors.
  explicit Transfer(Matrices basis);

  [[nodiscard]] const Matrices& basis() const { return basis_; }
  [[nodiscard]] int coarse_rows() const { return 2 * basis_.columns; }

  void restrict_to(const MatrixView& coarse, const MatrixView& blocks) const;
  [[nodiscard]] Matrices prolong(const MatrixView& coarse) const;

 private:
  Matrices basis_;
  Matrices adjoint_;
};

/// The same span within each block and chirality, with P^+ P = 1.
Matrices orthonormal_in_blocks(Matrices basis);

}  // namespace quarkline
