#pragma once

#include <memory>
#include <string>

#include "quarkline/dirac/dirac.hpp"
#include "quarkline/solve/multigrid/plan.hpp"

namespace quarkline {

/// The set-up of adaptive aggregation multigrid, for a Wilson, clover or twisted operator of one
/// flavour. Give it to solve() as SolveOptions::multigrid. It never changes, and copies share it.
class Multigrid {
 public:
  /// Throws InputError, before any work, for another operator or options that cannot work.
  /// A set-up that goes wrong later is logged, and leaves a failure().
  explicit Multigrid(const Dirac& dirac, const MultigridOptions& options = {});
  /// With the vectors() of an earlier set-up, which are taken as they are.
  Multigrid(const Dirac& dirac, const Field& vectors, MultigridOptions options = {});

  /// The same vectors, with the coarse levels of another operator: another mass or twist, say.
  [[nodiscard]] Multigrid for_operator(const Dirac& dirac) const;
  /// The same after improving the vectors once for that operator, as when the links have changed.
  [[nodiscard]] Multigrid refreshed(const Dirac& dirac) const;

  [[nodiscard]] const Lattice& lattice() const { return vectors().lattice(); }
  /// With every choice that was made.
  [[nodiscard]] const MultigridOptions& options() const;
  /// The near-null vectors, on even sites and in single precision.
  [[nodiscard]] const Field& vectors() const;
  /// Why the set-up is of no use, so that solves fall back to a Krylov solver; or else empty.
  [[nodiscard]] const std::string& failure() const;
  /// One cycle: a rough inverse of the operator's schur(). Throws Error after a failure.
  [[nodiscard]] LinearOperator cycle() const;

 private:
  struct State;
  explicit Multigrid(State state);

  std::shared_ptr<const State> state_;
};

/// Whether multigrid takes this kind of operator.
bool suits_multigrid(const Dirac& dirac);

}  // namespace quarkline
