#pragma once

#include <memory>
#include <span>

#include "quarkline/solve/multigrid/galerkin.hpp"
#include "quarkline/solve/multigrid/plan.hpp"
#include "quarkline/solve/multigrid/smoother.hpp"

namespace quarkline {

/// The most columns that go through a cycle together. More would take memory and gain little.
inline constexpr int cycle_batch = 12;

/// A coarse level with those below it.
class CoarseLevel {
 public:
  /// The first blocking is the one that made this level.
  CoarseLevel(Coarsening coarsening, std::span<const Blocking> blockings, double tolerance);

  /// x = P D^-1 P^+ r, roughly, on the even sites of the finer level.
  template <class Vectors>
  void correct(const Vectors& x, const Vectors& r) const;

 private:
  [[nodiscard]] Matrices solve(const Matrices& b) const;
  void cycle(const Matrices& x, const Matrices& r) const;

  Blocking blocking_;
  Transfer transfer_;
  Matrices diagonal_;
  CoarseSchur schur_;
  double tolerance_;
  std::unique_ptr<CoarseLevel> coarser_;
};

/// An approximate inverse of dirac.schur(): a correction from the coarse levels, then smoothing.
/// The near-null vectors are in single precision, on even sites.
LinearOperator multigrid_cycle(const Dirac& dirac, const Field& vectors,
                               std::span<const Blocking> blockings, const MultigridOptions& plan);

}  // namespace quarkline
