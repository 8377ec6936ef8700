#pragma once

#include "quarkline/solve/eigen/chebyshev.hpp"

namespace quarkline {

/// Where the lowest eigenvalues of a positive operator lie. Positions in the spectrum are angles
/// from 0 to pi, with lambda = top sin^2(angle / 2): a polynomial resolves those evenly.
struct Window {
  double top = 0;     ///< Just above the whole spectrum.
  double bottom = 0;  ///< An angle near the lowest eigenvalue,
  double edge = 0;    ///< and one a little beyond those that are wanted.

  /// Whether it leaves out enough of the spectrum for a polynomial to be of use.
  [[nodiscard]] bool narrow() const;
  [[nodiscard]] DampedInterval damped() const;
  /// Odd, so that an eigenvalue above `top` could not pass for a low one.
  [[nodiscard]] int degree() const;
  void widen() { edge *= 1.4; }
};

/// Estimates from a few columns of noise where the lowest `count` eigenvalues are. That costs about
/// as much as five applications of the window's polynomial.
Window find_window(const LinearOperator& op, const Field& noise, double dimension, double count);

}  // namespace quarkline
