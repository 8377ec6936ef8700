#pragma once

#include "quarkline/dirac/linear_operator.hpp"
#include "quarkline/solve/eigen/spectrum.hpp"

namespace quarkline {

/// Solves exactly for the low modes of a positive operator, which are what makes CG slow.
class Deflation {
 public:
  /// The modes may be those of A plus any constant, such as another staggered mass. They must
  /// outlive this. Throws InputError if they belong to another operator.
  Deflation(const LinearOperator& op, const Eigenpairs& modes);

  /// x += sum_i v_i <v_i, r> / (lambda_i + shift), with a shift for each column.
  void correct(Field& x, const Field& r, std::span<const double> shifts) const;
  /// r -= sum_i v_i <v_i, r>
  void remove_from(Field& r) const;

 private:
  const Eigenpairs& modes_;
  double offset_ = 0;
  double rounding_ = 0;  // Smaller eigenvalues count as zero, and are left to CG.
};

}  // namespace quarkline
