#pragma once

#include "quarkline/solve/eigen/eigen.hpp"
#include "quarkline/solve/eigen/krylov_schur.hpp"
#include "quarkline/solve/stopwatch.hpp"

namespace quarkline {

/// What Lanczos and Arnoldi share: the search for the invariant subspace of the wanted eigenvalues.
class EigenSearch {
 public:
  /// Checks the options.
  EigenSearch(OrderedOperator a, const EigenOptions& options);

  /// The operator, which counts its applications for the report.
  [[nodiscard]] const OrderedOperator& counted() const { return a_; }
  [[nodiscard]] double dimension() const { return dimension_; }
  /// A block of it, in the precision of the basis.
  [[nodiscard]] Field noise() const;
  /// If so, the basis is the whole space, and nothing is iterated.
  [[nodiscard]] bool is_dense() const { return basis_.columns() == dimension_; }

  /// For a Ritz value of the iterated operator, a bound on the true operator's residual over that
  /// of the iterated one; infinite if it is none of the wanted ones.
  using Magnification = std::function<double(std::complex<double>)>;

  /// Iterates on a function of the operator. Returns false if it favours too few eigenvalues.
  [[nodiscard]] bool run(const OrderedOperator& iterated, const Magnification& magnification);
  /// Iterates on the operator itself.
  void run();

  /// Once, after a run.
  [[nodiscard]] ComplexEigenpairs result();

 private:
  bool converge(const OrderedOperator& iterated, const Magnification& magnification, int locked,
                int wanted);
  void sort_subspace(int size);
  [[nodiscard]] bool may_have_more_copies() const;
  [[nodiscard]] double key(int i) const { return a_.key(projection_(i, i)); }
  [[nodiscard]] double rounding() const;
  /// Eigenvalues closer than this may be copies of one. Those of a non-normal operator are less
  /// sharp.
  [[nodiscard]] double resolution() const { return (a_.hermitian ? 1 : 10) * tolerance_; }

  Stopwatch stopwatch_;
  std::shared_ptr<EigenReport> report_ = std::make_shared<EigenReport>();
  OrderedOperator a_;
  EigenOptions options_;
  double tolerance_;
  double dimension_;
  Field basis_;
  Field vectors_;                 // For the result, so that a lack of memory shows before the work.
  DenseMatrix projection_{0, 0};  // Of the operator on the first columns of the basis; triangular.
};

}  // namespace quarkline
