#pragma once

#include <vector>

namespace quarkline {

/// constant + sum_k residues[k] / (x + shifts[k])
struct Rational {
  double constant = 0;
  std::vector<double> residues;
  std::vector<double> shifts;  ///< Ascending.
  /// The largest relative error within its range, with the rounding of this sum. For a positive
  /// power on a wide range the terms cancel, and that can be the larger part.
  double error = 0;

  double operator()(double x) const;
};

/// The Remez approximation of x^power from `lower` to `upper`, for 0 < |power| < 1: of the lowest
/// degree whose relative error meets the tolerance, and the best of that degree.
Rational rational_power(double power, double lower, double upper, double tolerance = 1e-10);

}  // namespace quarkline
