#include "quarkline/solve/dense.hpp"

// Threads would change the order of sums, and with it the bits that all ranks must agree on.
#define EIGEN_DONT_PARALLELIZE
#include <Eigen/Eigenvalues>

#include "quarkline/core/error.hpp"

namespace quarkline {
namespace {

using Eigen::MatrixXcd;

MatrixXcd to_eigen(const DenseMatrix& a) {
  return MatrixXcd::Map(a.entries().data(), a.rows(), a.columns());
}

DenseMatrix from_eigen(const MatrixXcd& a) {
  return DenseMatrix::from(static_cast<int>(a.rows()), static_cast<int>(a.cols()), a);
}

MatrixXcd finite_matrix(const DenseMatrix& a) {
  MatrixXcd result = to_eigen(a);
  if (!result.allFinite()) throw Error("an operator or a vector holds a NaN or an infinity");
  return result;
}

void require_success(Eigen::ComputationInfo info) {
  if (info != Eigen::Success) throw Error("the eigenvalues of a small matrix did not converge");
}

}  // namespace

DenseMatrix operator*(const DenseMatrix& a, const DenseMatrix& b) {
  return from_eigen(to_eigen(a) * to_eigen(b));
}

SchurForm diagonalise_hermitian(const DenseMatrix& a) {
  const MatrixXcd m = finite_matrix(a);
  const Eigen::SelfAdjointEigenSolver<MatrixXcd> solver(MatrixXcd((m + m.adjoint()) / 2));
  require_success(solver.info());
  return {from_eigen(solver.eigenvectors()),
          DenseMatrix::from(a.rows(), a.rows(),
                            [&](int i, int j) { return i == j ? solver.eigenvalues()[i] : 0; })};
}

SchurForm ordered_schur(const DenseMatrix& a, const SortKey& key) {
  const Eigen::ComplexSchur<MatrixXcd> schur(finite_matrix(a));
  require_success(schur.info());
  MatrixXcd q = schur.matrixU();
  MatrixXcd t = schur.matrixT();
  // An insertion sort, in which a rotation swaps two neighbours on the diagonal.
  for (int next = 1; next < a.rows(); ++next) {
    for (int i = next - 1; i >= 0 && key(t(i + 1, i + 1)) < key(t(i, i)); --i) {
      Eigen::JacobiRotation<std::complex<double>> swap;
      swap.makeGivens(t(i, i + 1), t(i + 1, i + 1) - t(i, i));
      t.applyOnTheLeft(i, i + 1, swap.adjoint());
      t.applyOnTheRight(i, i + 1, swap);
      q.applyOnTheRight(i, i + 1, swap);
      t(i + 1, i) = 0;
    }
  }
  return {from_eigen(q), from_eigen(t)};
}

DenseMatrix eigenvectors_of_triangular(const DenseMatrix& t, double resolution) {
  DenseMatrix vectors(t.rows(), t.rows());
  for (int j = 0; j < t.rows(); ++j) {
    vectors(j, j) = 1;
    double norm = 1;
    for (int i = j - 1; i >= 0; --i) {
      std::complex<double> sum = 0;
      for (int k = i + 1; k <= j; ++k) sum += t(i, k) * vectors(k, j);
      const std::complex<double> gap = t(j, j) - t(i, i);
      if (std::abs(gap) > resolution) vectors(i, j) = sum / gap;
      norm = std::hypot(norm, std::abs(vectors(i, j)));
    }
    for (int i = 0; i <= j; ++i) vectors(i, j) /= norm;
  }
  return vectors;
}

DenseMatrix solve_hermitian(const DenseMatrix& a, const DenseMatrix& b) {
  const SchurForm form = diagonalise_hermitian(a);
  const double floor = 1e-14 * form.value(a.rows() - 1).real();
  return form.q * (DenseMatrix::from(a.rows(), a.rows(),
                                     [&](int i, int j) {
                                       const double value = form.value(i).real();
                                       return value > floor ? conj(form.q(j, i)) / value : 0;
                                     }) *
                   b);
}

}  // namespace quarkline
