#pragma once

#include "quarkline/dirac/linear_operator.hpp"

namespace quarkline::hmc {

struct SpectralRange {
  double lower = 0;
  double upper = 0;
};

/// The extreme Lanczos estimates for a positive operator, which lie inside its spectrum. The upper
/// one is quick. For the lower one to be good, it iterates until CG would have solved for the noise
/// so well that a single lower mode could not have hidden.
SpectralRange estimate_range(const LinearOperator& k, const Field& noise, bool resolve_lower);

}  // namespace quarkline::hmc
