#pragma once

#include <vector>

namespace quarkline::hmc {

/// Coefficients, from that of x^0 up.
using Polynomial = std::vector<long double>;

struct Quotient {
  Polynomial numerator;
  Polynomial denominator;
};

/// The quotient of degree n that equals x^power at 2n + 1 points, given by their logarithms. Its
/// zeros and poles are all negative, so it can be evaluated without cancellation.
Quotient interpolate_power(double power, const std::vector<double>& log_points);

}  // namespace quarkline::hmc
