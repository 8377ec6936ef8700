#pragma once

#include "quarkline/dirac/linear_operator.hpp"

// True residuals, of fields in double precision.

namespace quarkline {

struct Residual {
  Field field;
  std::vector<double> norms;
};

/// b - A x
Residual residual_of(const LinearOperator& op, const Field& x, const Field& b);
/// Turns A x into b - A x, and returns its norms.
std::vector<double> subtract_from(const Field& b, Field& ax);

}  // namespace quarkline
