#pragma once

#include "quarkline/solve/solve.hpp"

namespace quarkline {

/// The system that the user asked for, and the even-odd form that is iterated in its place, if any.
class System {
 public:
  explicit System(const LinearOperator& op) : op_(op) {}
  explicit System(const Dirac& dirac) : op_(dirac), dirac_(dirac.reducible() ? &dirac : nullptr) {}

  /// b - M x
  [[nodiscard]] Field residual(const Field& x, const Field& b) const;

  /// Solves for x, which comes in as zero. Columns that fall short are tried again on their
  /// residual, for as long as that helps or another method is left. Only the recomputed residual
  /// can declare success.
  SolveReport solve(Field& x, const Field& b, const SolveOptions& options) const;

 private:
  SolveReport attempt(Field& x, const Field& b, std::vector<double> targets,
                      const SolveOptions& options) const;

  const LinearOperator& op_;
  const Dirac* dirac_ = nullptr;
};

/// Adds what concerns a solve as a whole, not its columns.
void add_totals(SolveReport& total, const SolveReport& part);

}  // namespace quarkline
