#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "quarkline/solve/multigrid/coarse_gcr.hpp"
#include "quarkline/solve/multigrid/galerkin.hpp"
#include "quarkline/solve/multigrid/transfer.hpp"

namespace quarkline {

/// A coarse level with those below it. Each solves with a number of iterations that is fixed when
/// it is made, in memory that it holds. So a solve never waits for the device, and on one rank it
/// is replayed as a graph.
class CoarseLevel {
 public:
  /// The first blocking is the one that made this level, and has gathered the even sites of one
  /// column of noise.
  CoarseLevel(const Coarsening& coarsening, std::span<const Blocking> blockings,
              const MatrixView& noise, double tolerance);
  CoarseLevel(const CoarseLevel&) = delete;
  CoarseLevel& operator=(const CoarseLevel&) = delete;
  ~CoarseLevel() = default;

  /// False if the vectors or the operator have left a NaN or an infinity.
  [[nodiscard]] bool finite() const { return finite_; }
  /// x = P D^-1 P^+ r, roughly, on the even sites of the lattice.
  void correct(const Field& x, const Field& r);

 private:
  /// What a middle level needs to hand its residual down.
  struct Descent {
    Matrices diagonal;
    Matrices gathered;
    Matrices prolonged;
    std::unique_ptr<CoarseLevel> level;
  };

  void fit_smoother(const MatrixView& noise, int degree);
  void count_iterations(const MatrixView& near_null, double tolerance, int most);

  /// From the source to the solution of gcr_.
  void solve(int columns);
  void replay_solve(int columns);
  void iterate();
  void smooth(const MatrixView& y, const MatrixView& r) const;
  void cycle(Descent& descent, const MatrixView& x, const MatrixView& r) const;

  Blocking blocking_;
  CoarseGrid& grid_;
  Transfer transfer_;
  CoarseSchur schur_;
  CoarseGcr gcr_;
  Matrices source_;
  Matrices reduced_;
  Matrices rest_;
  Matrices smoothed_;
  Matrices spare_;
  std::optional<Descent> descent_;
  std::vector<double> polynomial_;
  int iterations_ = 0;
  bool finite_ = true;
  std::map<int, std::function<void()>> replays_;  // By columns. Empty after just one use.
};

}  // namespace quarkline
