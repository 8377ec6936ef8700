#pragma once

#include "quarkline/dirac/dirac.hpp"

namespace quarkline {

/// Minimal-residual steps on the balanced Schur complement, in the cheapest precision. Its fields
/// are in single precision, on even sites. It never waits for the device.
class Smoother {
 public:
  explicit Smoother(const Dirac& dirac);

  /// Adds to x an approximate solution for the source.
  void improve(Field& x, const Field& source, int steps) const;
  /// Damps all but the low modes of each column, and leaves it with any norm.
  void relax(Field& vectors, int steps) const;

 private:
  /// Returns the residual, if there is no x.
  Field run(const Field* x, const Field& source, int steps) const;

  LinearOperator op_;
  Precision precision_;
};

}  // namespace quarkline
