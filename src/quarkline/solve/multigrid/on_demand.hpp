#pragma once

#include "quarkline/solve/multigrid/multigrid.hpp"
#include "quarkline/solve/reliable.hpp"

namespace quarkline {

bool asks_for_multigrid(const SolveOptions& options);
/// Whether `automatic` should watch for a solve that multigrid would finish sooner.
bool may_turn_to_multigrid(const Dirac& dirac, const SolveOptions& options);
/// The options with `automatic` in place of multigrid.
SolveOptions without_multigrid(SolveOptions options);

/// The set-up that the batches of one solve share. It is made when the first needs it, which is
/// after the source and the options have been checked.
class MultigridOnDemand {
 public:
  MultigridOnDemand(Dirac dirac, const SolveOptions& options);

  /// Whether a Krylov solve should give way. Never, if multigrid was asked for from the start. A
  /// set-up that an earlier batch has made costs nothing.
  [[nodiscard]] bool pays(const Outlook& krylov) const;
  /// The options with a cycle as their preconditioner, or without multigrid if its set-up failed.
  [[nodiscard]] SolveOptions with_cycle(SolveOptions options);

 private:
  Dirac dirac_;
  bool asked_for_;
  std::optional<Multigrid> set_up_;
};

}  // namespace quarkline
