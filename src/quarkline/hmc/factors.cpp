#include "quarkline/hmc/factors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "quarkline/force/loop_list.hpp"
#include "quarkline/solve/checks.hpp"

namespace quarkline::hmc {
namespace {

constexpr double square(double x) { return x * x; }

void check_action(const SeaQuarks& quarks) {
  using enum Action;
  const ActionChoice& q = quarks.quark;
  if (!std::ranges::contains(std::array{wilson, clover, twisted, twisted_clover, hisq}, q.action))
    throw InputError(fmt::format("there is no force for the {} action", name(q.action)));
  if (q.epsilon || q.anisotropy.value_or(1) != 1 || (q.csw_time && q.csw_time != q.csw))
    throw InputError("there is no force for doublets or anisotropic actions");
  if (is_open(q.boundary)) throw InputError("there is no force for open boundaries");
  if (q.mu.value_or(0) != 0 && quarks.flavours % 2 != 0)
    throw InputError("twisted flavours come in pairs, since one has a complex determinant");
  if (q.action != hisq) return;
  if (quarks.stout_steps > 0) throw InputError("HISQ takes no stout smearing");
  require_range("a HISQ mass", *q.mass, 1e-6, 1e3);
}

void check_factors(const SeaQuarks& quarks, int level_count) {
  double below = quarks.quark.action == Action::hisq ? *quarks.quark.mass : 0;
  for (const double value : quarks.hasenbusch) {
    if (!std::isfinite(value) || value <= below) {
      throw InputError(
          fmt::format("the Hasenbusch values must ascend, but {} is not above {}", value, below));
    }
    below = value;
  }
  if (quarks.levels.size() != quarks.hasenbusch.size() + 1) {
    throw InputError(fmt::format("there are {} factors of the determinant, but {} levels for them",
                                 quarks.hasenbusch.size() + 1, quarks.levels.size()));
  }
  for (const int level : quarks.levels) require_range("a level", level, 0, level_count - 1);
}

std::array<double, 2> spectrum_of(const SeaQuarks& quarks) {
  const ActionChoice& q = quarks.quark;
  if (q.action == Action::hisq) {
    // The free field's -H^2 ends at 22.
    const double lowest = square(2 * *q.mass);
    return {lowest, quarks.spectrum ? (*quarks.spectrum)[1] : 1.1 * lowest + 90};
  }
  const double diagonal = std::max(std::hypot(4 + *q.mass, q.mu.value_or(0)), 1.0);
  const double norm = diagonal + 16 / diagonal + 2 * std::abs(q.csw.value_or(0));
  return quarks.spectrum.value_or(std::array{1e-5, std::ceil(1.1 * square(norm))});
}

}  // namespace

SeaQuarks checked(SeaQuarks quarks, int level_count) {
  quarks.quark = completed(quarks.quark);
  require_range("the number of flavours", quarks.flavours, 1, 32);
  require_range("the number of pseudofermions", quarks.pseudofermions, 1, 32);
  require_range("the number of stout steps", quarks.stout_steps, 0, 100);
  require_range("the stout rho", quarks.stout_rho, 0.0, 0.5);
  check_action(quarks);
  if (quarks.levels.size() == 1)
    quarks.levels.resize(quarks.hasenbusch.size() + 1, quarks.levels[0]);
  check_factors(quarks, level_count);
  const auto [lower, upper] = quarks.spectrum.emplace(spectrum_of(quarks));
  if (!std::isnormal(upper / lower) || lower <= 0 || upper <= lower || upper > 1e14 * lower) {
    throw InputError(fmt::format("a spectrum needs 0 < lower < upper <= 1e14 lower, not {} to {}",
                                 lower, upper));
  }
  return quarks;
}

HmcOptions checked(HmcOptions options) {
  constexpr int most = std::numeric_limits<int>::max();
  const int level_count = static_cast<int>(options.levels.size());
  require_range("the number of levels", level_count, 1, 8);
  for (const IntegratorLevel& level : options.levels)
    require_range("the number of steps", level.steps, 1, 100000);
  require_range("the trajectory length", options.trajectory_length, 1e-6, 1e3);
  require_range("the tolerance", options.tolerance, 1e-15, 1e-4);
  require_range("the force tolerance", options.force_tolerance, 1e-15, 1e-2);
  require_range("the iteration limit", options.max_iterations, 1, most);
  require_range("the warm-up", options.warm_up, 0, most);
  require_range("the number of trajectories done", options.trajectories_done, 0, most - 1);
  require_range("beta", options.gauge.beta, 0.0, 1e4);
  if (const auto* loops = std::get_if<LoopList>(&options.gauge.weights)) distinct_loops(*loops);
  std::optional<BoundaryPhases> of_hisq;
  for (SeaQuarks& quarks : options.quarks) {
    quarks = checked(quarks, level_count);
    if (quarks.quark.action != Action::hisq) continue;
    if (of_hisq && of_hisq != quarks.quark.boundary)
      throw InputError("all HISQ flavours need the same boundary conditions");
    of_hisq = quarks.quark.boundary;
  }
  return options;
}

std::vector<Determinant> determinants_on(int level, const SeaQuarks& quarks, double mass_shift) {
  const bool staggered = quarks.quark.action == Action::hisq;
  std::vector<double> shifts{mass_shift};
  for (const double value : quarks.hasenbusch) {
    shifts.push_back(mass_shift + (staggered ? square(2 * value) - square(2 * *quarks.quark.mass)
                                             : square(value)));
  }
  // det K stands for four staggered flavours, or for two of a Wilson type.
  const double power = quarks.flavours / (staggered ? 4.0 : 2.0);
  const int copies = std::max(quarks.pseudofermions, static_cast<int>(std::ceil(power)));
  const auto [lower, upper] = quarks.spectrum.value();

  std::vector<Determinant> determinants;
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    if (quarks.levels[i] != level) continue;
    Determinant factor{quarks.name, power / copies, shifts[i], {}, mass_shift, {lower, upper}};
    if (i + 1 < shifts.size()) factor.heavy = shifts[i + 1];
    determinants.insert(determinants.end(), copies, factor);
  }
  return determinants;
}

}  // namespace quarkline::hmc
