#pragma once

#include "quarkline/dirac/linear_operator.hpp"

namespace quarkline {

/// The part of a spectrum on which a Chebyshev polynomial stays between -1 and 1.
struct DampedInterval {
  double lower = 0;
  double upper = 0;
};

/// T_k(X) v for k = 0, 1, ..., with X = (upper + lower - 2 A) / (upper - lower). Below the
/// interval, T_k grows exponentially.
class ChebyshevRecurrence {
 public:
  ChebyshevRecurrence(const LinearOperator& op, DampedInterval interval, Field v);

  /// Goes from k to k + 1. The sums, if given, get <T_k v, T_(k+1) v> and |T_(k+1) v|^2.
  void step(const DeviceSums* sums = nullptr);
  [[nodiscard]] const Field& current() const { return current_; }

 private:
  const LinearOperator& op_;
  DampedInterval interval_;
  Field current_;
  Field previous_;
  Field image_;
  bool first_ = true;
};

/// T_degree(X), computed in the given precision whatever that of the fields.
LinearOperator chebyshev(const LinearOperator& op, DampedInterval interval, int degree,
                         Precision precision);

}  // namespace quarkline
