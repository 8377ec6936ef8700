#pragma once

#include <functional>

#include "quarkline/lattice/dense_matrix.hpp"

// Linear algebra of small matrices on the host. Decompositions throw Error if an entry is not
// finite.

namespace quarkline {

DenseMatrix operator*(const DenseMatrix& a, const DenseMatrix& b);

/// A = Q T Q^+, with a unitary Q and an upper triangular T.
struct SchurForm {
  DenseMatrix q;
  DenseMatrix t;

  [[nodiscard]] std::complex<double> value(int i) const { return t(i, i); }
};

/// Eigenvalues are put in ascending order of this.
using SortKey = std::function<double(std::complex<double>)>;

/// Of the Hermitian part of A, so that T is real and diagonal. It is in ascending order.
SchurForm diagonalise_hermitian(const DenseMatrix& a);
SchurForm ordered_schur(const DenseMatrix& a, const SortKey& key);
/// Of unit length, in the order of the diagonal. Values within the resolution count as degenerate.
DenseMatrix eigenvectors_of_triangular(const DenseMatrix& t, double resolution);
/// A^-1 B for a Hermitian A, leaving out the directions in which A vanishes.
DenseMatrix solve_hermitian(const DenseMatrix& a, const DenseMatrix& b);

}  // namespace quarkline
