#pragma once

#include <vector>

#include "quarkline/dirac/dirac.hpp"

namespace quarkline {

/// A polynomial that roughly inverts the balanced Schur complement, applied in the cheapest
/// precision. Its fields are in single precision, on even sites. Using it never waits for the
/// device.
class Smoother {
 public:
  /// Fits the polynomial to one column of noise.
  Smoother(const Dirac& dirac, int degree, const Field& noise);

  /// Adds to x an approximate solution for the source.
  void improve(Field& x, const Field& source) const;
  /// Damps all but the low modes of each column, and leaves it with any norm.
  void relax(Field& vectors) const;

 private:
  /// out = a K in + b r, where the balanced Schur complement is 1 - K.
  void step(Field& out, double a, const Field& in, double b, const Field* r) const;
  /// p(K) times the source in the units of SmootherState, for which it leaves the norms.
  [[nodiscard]] Field apply(std::span<const double> p, const Field& source,
                            const DeviceSums& of_source) const;

  Dirac dirac_;
  Precision precision_;
  std::vector<double> polynomial_;
};

}  // namespace quarkline
