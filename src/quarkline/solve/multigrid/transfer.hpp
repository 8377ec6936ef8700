#pragma once

#include "quarkline/solve/multigrid/matrices.hpp"

namespace quarkline {

/// The prolongator P and the restrictor P^+, between gathered blocks and coarse vectors. Each
/// chirality of each basis vector is a column of P, so that P commutes with gamma5.
class Transfer {
 public:
  /// From gathered vectors, which it stores in the given precision.
  explicit Transfer(const Matrices& basis, Precision precision = Precision::f32);

  void restrict_to(const MatrixView& coarse, const MatrixView& blocks) const;
  void prolong(const MatrixView& blocks, const MatrixView& coarse) const;

 private:
  Matrices adjoint_;
  Matrices basis_;
};

/// The same span within each block and chirality, with P^+ P = 1.
Matrices orthonormal_in_blocks(Matrices basis);

}  // namespace quarkline
