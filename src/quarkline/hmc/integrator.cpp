#include "quarkline/hmc/integrator.hpp"

#include <utility>

namespace quarkline::hmc {
namespace {

/// A kick and the drift after it, in units of the step; the displacement is in its square.
struct Stage {
  double kick;
  double drift = 0;
  double displacement = 0;
};

std::vector<Stage> stages_of(Integrator integrator) {
  switch (integrator) {
    case Integrator::leapfrog:
      return {{0.5, 1}, {0.5}};
    case Integrator::omelyan: {
      constexpr double lambda = 0.1931833275037836;
      return {{lambda, 0.5}, {1 - 2 * lambda, 0.5}, {lambda}};
    }
    case Integrator::omelyan4: {
      constexpr double a = 0.08398315262876693;
      constexpr double b = 0.2539785108410595;
      constexpr double c = 0.6822365335719091;
      constexpr double d = -0.03230286765269967;
      return {{a, b}, {c, d}, {0.5 - a - c, 1 - 2 * (b + d)}, {0.5 - a - c, d}, {c, b}, {a}};
    }
    case Integrator::force_gradient:
      // Yin and Mawhinney's form, in which a displaced force stands in for the gradient.
      return {{1.0 / 6, 0.5}, {2.0 / 3, 0.5, 1.0 / 24}, {1.0 / 6}};
  }
  throw InputError("there is no such integrator");
}

class Nest {
 public:
  Nest(Dynamics& dynamics, std::span<const IntegratorLevel> levels)
      : dynamics_(dynamics), levels_(levels), owed_(levels.size()) {}

  void advance(int level, double time) {
    if (level == std::ssize(levels_)) {
      settle();
      return dynamics_.drift(time);
    }
    const double step = time / levels_[level].steps;
    const std::vector<Stage> stages = stages_of(levels_[level].integrator);
    for (int n = 0; n < levels_[level].steps; ++n) {
      for (const Stage& stage : stages) {
        if (stage.displacement == 0) {
          owed_[level] += stage.kick * step;
        } else {
          dynamics_.kick(level, stage.kick * step, stage.displacement * step * step);
        }
        if (stage.drift != 0) advance(level + 1, stage.drift * step);
      }
    }
  }

  /// Gives the kicks that have waited for the links to move.
  void settle() {
    for (int level = 0; level < std::ssize(owed_); ++level)
      if (owed_[level] != 0) dynamics_.kick(level, std::exchange(owed_[level], 0), 0);
  }

 private:
  Dynamics& dynamics_;
  std::span<const IntegratorLevel> levels_;
  std::vector<double> owed_;
};

}  // namespace

void integrate(Dynamics& dynamics, std::span<const IntegratorLevel> levels, double time) {
  Nest nest(dynamics, levels);
  nest.advance(0, time);
  nest.settle();
}

}  // namespace quarkline::hmc
