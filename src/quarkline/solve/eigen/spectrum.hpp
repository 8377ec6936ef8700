#pragma once

#include "quarkline/solve/solve.hpp"

namespace quarkline {

struct EigenReport {
  /// `converged`; `iteration_limit` if the restarts ran out; `stagnated` if rounding keeps a
  /// residual above the tolerance.
  Status status = Status::converged;
  int restarts = 0;
  std::int64_t applications = 0;  ///< Of the operator, to one column each.
  int degree = 1;                 ///< Of the Chebyshev polynomial; 1 if none was used.
  double window = 0;              ///< The polynomial favours the eigenvalues below this.
  double seconds = 0;

  [[nodiscard]] bool converged() const { return status == Status::converged; }
};

/// Eigenvalues in order, each with a column of `vectors` that has a norm of 1.
template <class Value>
struct Spectrum {
  std::vector<Value> values;
  Field vectors;
  std::vector<double> residuals;  ///< |A v - lambda v|, recomputed in double precision.
  EigenReport report;

  [[nodiscard]] const Context& context() const { return vectors.context(); }
  /// Throws InputError unless each vector has its value and its residual.
  void require_complete() const {
    if (std::ssize(values) != vectors.columns() || residuals.size() != values.size())
      throw InputError("each eigenvector needs its eigenvalue and its residual");
  }
};

/// Of a Hermitian operator. The vectors are orthonormal.
using Eigenpairs = Spectrum<double>;
using ComplexEigenpairs = Spectrum<std::complex<double>>;

}  // namespace quarkline
