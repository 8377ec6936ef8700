#include "quarkline/solve/multigrid/transfer.hpp"

namespace quarkline {
namespace {

Matrices adjoint_of(const Matrices& basis) {
  Matrices adjoint(basis.context(), basis.all().count, basis.columns, basis.rows);
  launch(basis.context(), basis.all(), MatrixAdjoint{{adjoint}, basis});
  return adjoint;
}

}  // namespace

Transfer::Transfer(const Matrices& basis, Precision precision)
    : adjoint_(adjoint_of(basis).packed(precision)), basis_(basis.packed(precision)) {}

void Transfer::restrict_to(const MatrixView& coarse, const MatrixView& blocks) const {
  for (const int half : {0, 1}) {
    launch(basis_.context(), basis_.all(),
           MatrixProduct{coarse.chiral_rows(half), adjoint_.chiral_columns(half),
                         blocks.chiral_rows(half)});
  }
}

void Transfer::prolong(const MatrixView& blocks, const MatrixView& coarse) const {
  for (const int half : {0, 1}) {
    launch(basis_.context(), basis_.all(),
           MatrixProduct{blocks.chiral_rows(half), basis_.chiral_rows(half),
                         coarse.chiral_rows(half)});
  }
}

/// Cholesky QR, twice. The shift lets the first pass cope with vectors that are nearly dependent.
Matrices orthonormal_in_blocks(Matrices basis) {
  const Matrices factors(basis.context(), basis.all().count, 2 * basis.columns, basis.columns);
  for (const float shift : {1e-5F, 0.0F}) {
    const Transfer transfer(basis);
    transfer.restrict_to(factors, basis);
    for (const int half : {0, 1}) {
      launch(basis.context(), basis.all(), CholeskyFactor{{factors.chiral_rows(half)}, shift});
      launch(basis.context(), basis.all(), MatrixInverse{{factors.chiral_rows(half)}});
    }
    basis = Matrices(basis.context(), basis.all().count, basis.rows, basis.columns);
    transfer.prolong(basis, factors);
  }
  return basis;
}

}  // namespace quarkline
