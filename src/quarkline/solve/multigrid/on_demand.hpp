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

  /// Whether a Krylov solve should give way. Never, if multigrid was asked for from the start. What
  /// it would have saved on earlier batches counts towards the set-up, since more may follow.
  [[nodiscard]] bool pays(const Outlook& krylov);
  /// The options with a cycle as their preconditioner, or without multigrid if its set-up failed.
  [[nodiscard]] SolveOptions with_cycle(SolveOptions options);

 private:
  /// Whether its costs are known for this lattice, and so much memory is free on every rank.
  [[nodiscard]] bool is_practical(double site_bytes) const;

  Dirac dirac_;
  bool asked_for_;
  std::optional<Multigrid> set_up_;
  double decades_left_ = 0;
  double missed_now_ = 0;  // In iterations of one column.
  double missed_earlier_ = 0;
};

}  // namespace quarkline
