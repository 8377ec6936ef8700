#pragma once

#include <memory>

#include "quarkline/hmc/options.hpp"

// docs/hmc.md describes the algorithm.

namespace quarkline {

/// Over all links, and all evaluations of one force F in a trajectory.
struct ForceNorm {
  std::string name;
  int level = 0;
  double rms = 0;      ///< The root of the mean of tr F^+ F.
  double largest = 0;  ///< Of the real and imaginary parts of its entries.
};

struct Trajectory {
  int number = 0;  ///< From 1.
  double delta_h = 0;
  bool accepted = false;
  bool warm_up = false;  ///< Accepted without the Metropolis test.
  double plaquette = 0;  ///< After the decision.
  std::vector<ForceNorm> forces;
  std::int64_t iterations = 0;  ///< Of all solves; one with many shifts counts once.
  double solver_seconds = 0;
};

/// What is left after a trajectory and its reverse.
struct Reversal {
  double delta_h = 0;
  double link_distance = 0;  ///< The largest difference in an entry of a link.
};

/// A Markov chain of gauge fields by (rational) hybrid Monte Carlo. Its whole state is the links
/// and the number of trajectories done. Calls are collective.
class Hmc {
 public:
  /// Starts from a copy of the links. Throws InputError for wrong options.
  Hmc(const GaugeField& start, const HmcOptions& options);
  Hmc(Hmc&& other) noexcept;
  Hmc& operator=(Hmc&& other) noexcept;
  ~Hmc();

  /// One trajectory. If it throws, the chain is as it was.
  Trajectory step();
  /// Integrates the next trajectory and then its reverse, and leaves the chain as it is.
  [[nodiscard]] Reversal check_reversibility();

  [[nodiscard]] const GaugeField& links() const { return links_; }
  [[nodiscard]] int trajectories() const { return trajectories_; }
  [[nodiscard]] const Context& context() const { return links_.context(); }

 private:
  struct Machinery;
  GaugeField links_;
  int trajectories_;
  std::unique_ptr<Machinery> machinery_;
};

}  // namespace quarkline
