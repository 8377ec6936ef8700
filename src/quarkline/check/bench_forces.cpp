#include "quarkline/check/bench_forces.hpp"

#include <numeric>

#include "quarkline/check/timing.hpp"
#include "quarkline/dirac/actions.hpp"
#include "quarkline/force/gauge_action.hpp"
#include "quarkline/force/hisq_force.hpp"
#include "quarkline/force/momenta.hpp"
#include "quarkline/lattice/noise.hpp"

namespace quarkline {
namespace {

double real_overlap(const Field& a, const Field& b) {
  const auto columns = dot(a, b);
  return std::reduce(columns.begin(), columns.end()).real();
}

/// A force is right if its action falls along it by its own square.
BenchResult time_force(const GaugeField& links, const auto& action, const auto& force) {
  const Field f = force();
  const double square = real_overlap(f, f);
  const double step =
      1e-7 / std::sqrt(square / static_cast<double>(volume(links.lattice().extents())));
  const auto action_at = [&](double time) {
    GaugeField moved = links.copy();
    move_links(moved, f, time);
    return action(moved);
  };
  const double fall = (action_at(-step) - action_at(step)) / (2 * step);
  if (!(std::abs(fall / square - 1) < 1e-3)) return {};
  return {.seconds = median_seconds(links.context(), [&] { force(); }), .correct = true};
}

}  // namespace

BenchResult time_gauge_force(const GaugeField& links) {
  const GaugeAction action{6.0, one_loop_weights(0.86, 4)};
  return time_force(
      links, [&](const GaugeField& u) { return gauge_action(u, action); },
      [&] { return gauge_force(links, action); });
}

BenchResult time_hisq_force(const GaugeField& links) {
  constexpr std::array epsilons{0.0, -0.2};
  const std::array operators{hisq(links, {}), hisq(links, {.naik_epsilon = epsilons[1]})};
  const Field all =
      gaussian_noise(links.lattice(), operators[0].schur().shape(Precision::f64, 32), 1);
  const std::array x{all.slice(0, 24), all.slice(24, 8)};
  const auto action = [&](const GaugeField& u) {
    const auto term = [&](int n) {
      return real_overlap(x.at(n), hisq(u, {.naik_epsilon = epsilons.at(n)}).schur()(x.at(n)));
    };
    return term(0) + term(1);
  };
  return time_force(links, action, [&] {
    HisqForce force(links, {.filter = 0});
    for (const int n : {0, 1}) force.add_normal(1, x.at(n), operators.at(n), epsilons.at(n));
    return force.finish();
  });
}

}  // namespace quarkline
