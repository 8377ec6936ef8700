#include "quarkline/solve/multigrid/transfer.hpp"

namespace quarkline {
namespace {

Matrices chiral_product(const Matrices& basis, const MatrixView& weights) {
  Matrices blocks(basis.context(), basis.all().count, basis.rows, weights.columns);
  for (const int half : {0, 1}) {
    launch(basis.context(), basis.all(),
           MatrixProduct{blocks.chiral_rows(half), basis.chiral_rows(half),
                         weights.chiral_rows(half)});
  }
  return blocks;
}

}  // namespace

Transfer::Transfer(Matrices basis)
    : basis_(std::move(basis)),
      adjoint_(basis_.context(), basis_.all().count, basis_.columns, basis_.rows) {
  launch(basis_.context(), basis_.all(), MatrixAdjoint{adjoint_, basis_});
}

void Transfer::restrict_to(const MatrixView& coarse, const MatrixView& blocks) const {
  for (const int half : {0, 1}) {
    launch(basis_.context(), basis_.all(),
           MatrixProduct{coarse.chiral_rows(half), adjoint_.chiral_columns(half),
                         blocks.chiral_rows(half)});
  }
}

Matrices Transfer::prolong(const MatrixView& coarse) const {
  return chiral_product(basis_, coarse);
}

/// Cholesky QR, twice. The shift lets the first pass cope with vectors that are nearly dependent.
Matrices orthonormal_in_blocks(Matrices basis) {
  const Matrices factors(basis.context(), basis.all().count, 2 * basis.columns, basis.columns);
  for (const float shift : {1e-5F, 0.0F}) {
    Transfer(basis).restrict_to(factors, basis);
    for (const int half : {0, 1}) {
      launch(basis.context(), basis.all(), CholeskyFactor{{factors.chiral_rows(half)}, shift});
      launch(basis.context(), basis.all(), MatrixInverse{{factors.chiral_rows(half)}});
    }
    basis = chiral_product(basis, factors);
  }
  return basis;
}

}  // namespace quarkline
