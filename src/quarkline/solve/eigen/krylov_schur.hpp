#pragma once

#include "quarkline/dirac/linear_operator.hpp"
#include "quarkline/solve/dense.hpp"

namespace quarkline {

/// An operator, and the order in which its eigenvalues are wanted.
struct OrderedOperator {
  LinearOperator op;
  bool hermitian = false;
  SortKey key;

  [[nodiscard]] bool open_in_time() const { return op.traits().open_in_time; }
  /// Of the operator's projection on a subspace.
  [[nodiscard]] SchurForm schur(const DenseMatrix& projection) const;
};

/// The relation A V = V H + W B between an orthonormal basis V and the block W that follows it. It
/// grows by Arnoldi's method, which for a Hermitian A is Lanczos's with full reorthogonalisation,
/// and shrinks by Stewart's (2001), which for a Hermitian A is Wu and Simon's thick restart.
class KrylovSchur {
 public:
  /// Starts from noise, and keeps orthogonal to the first `locked` columns of the storage.
  KrylovSchur(const OrderedOperator& a, Field& storage, int locked, int block_size,
              std::uint64_t seed);

  /// Adds blocks until the storage is full.
  void extend();

  struct RitzValue {
    std::complex<double> value;
    double residual;  ///< Of its Schur vector, as the relation has it: rounding is not included.
  };
  /// Keeps the first `wanted` Schur vectors and half of the others, and describes the former.
  std::vector<RitzValue> restart(int wanted);

 private:
  const OrderedOperator& a_;
  Field& storage_;
  int locked_;
  int block_;
  int size_ = 0;   // Of V.
  DenseMatrix h_;  // H, with B below it.
};

}  // namespace quarkline
