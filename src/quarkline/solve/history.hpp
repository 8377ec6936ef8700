#pragma once

#include <deque>

#include "quarkline/dirac/linear_operator.hpp"

namespace quarkline {

/// The latest solutions of a system that changes slowly, as along a trajectory. They give the
/// chronological guess of Brower, Ivanenko, Levi and Orginos (1997), for each column by itself.
class SolutionHistory {
 public:
  explicit SolutionHistory(int depth = 6);

  /// Keeps a copy, and forgets the oldest beyond the depth.
  void remember(const Field& solution, Caller caller = Caller::current());
  void clear() { solutions_.clear(); }
  [[nodiscard]] int size() const { return static_cast<int>(solutions_.size()); }

  /// The best combination of the solutions for A x = b, or zero if there are none: that with the
  /// least error in the norm of a positive A, and otherwise that with the least residual.
  [[nodiscard]] Field guess(const LinearOperator& op, const Field& source,
                            Caller caller = Caller::current()) const;

 private:
  int depth_;
  std::deque<Field> solutions_;
};

}  // namespace quarkline
