#include "quarkline/check/bench_trajectory.hpp"

#include "quarkline/hmc/hmc.hpp"
#include "quarkline/solve/stopwatch.hpp"

namespace quarkline {

BenchResult time_trajectory(const GaugeField& links) {
  // The couplings of MILC's 0.12 fm ensemble with a fifth of the strange mass.
  const auto quark = [](double mass, double epsilon = 0) {
    return ActionChoice{.action = Action::hisq, .mass = mass, .naik_epsilon = epsilon};
  };
  Hmc chain(links, {.gauge = {6.0, one_loop_weights(0.86372, 4)},
                    .quarks = {{"light", quark(0.0102), 2, {0.2}},
                               {"strange", quark(0.0509), 1},
                               {"charm", quark(0.635, -0.2308), 1}},
                    .levels = {{Integrator::force_gradient, 12}, {Integrator::force_gradient, 1}},
                    .warm_up = 1});
  const Stopwatch stopwatch;
  const Trajectory trajectory = chain.step();
  const double seconds = stopwatch.seconds();
  // The links are not in equilibrium, so dH grows with the volume. A wrong force gives far more.
  const double allowed = 1e-3 * static_cast<double>(volume(links.lattice().extents()));
  return {.value = 1 - trajectory.solver_seconds / seconds,
          .seconds = seconds,
          .iterations = static_cast<int>(trajectory.iterations),
          .correct = std::abs(trajectory.delta_h) < allowed};
}

}  // namespace quarkline
