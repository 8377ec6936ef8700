#pragma once

#include <string>

#include "quarkline/dirac/action_choice.hpp"
#include "quarkline/force/gauge_action.hpp"

namespace quarkline {

enum class Integrator : std::uint8_t {
  leapfrog,        ///< Second order, with one force in each step.
  omelyan,         ///< Second order, with two.
  force_gradient,  ///< Fourth order, with three.
  omelyan4,        ///< Fourth order, with five.
};
inline constexpr std::array all_integrators{Integrator::leapfrog, Integrator::omelyan,
                                            Integrator::force_gradient, Integrator::omelyan4};

constexpr std::string_view name(Integrator integrator) {
  return std::array{"leapfrog", "omelyan", "force-gradient", "omelyan4"}.at(
      static_cast<std::size_t>(integrator));
}

struct IntegratorLevel {
  Integrator integrator = Integrator::omelyan;
  int steps = 10;  ///< In the trajectory, or in each drift of the level before.
};

/// Flavours of equal mass in the sea.
struct SeaQuarks {
  std::string name = "quarks";  ///< For the log.
  ActionChoice quark;           ///< Wilson, clover, twisted, twisted clover or HISQ.
  int flavours = 2;
  /// Splits the determinant into ratios at these ascending values: heavier masses for HISQ, and
  /// otherwise the rho of D^+ D + rho^2.
  std::vector<double> hasenbusch;
  /// The integrator's level for each factor, from the lightest on, or one for all.
  std::vector<int> levels{0};
  int pseudofermions = 1;  ///< The least number that share each factor.
  int stout_steps = 0;
  double stout_rho = 0.1;
  /// The eigenvalues of the even-odd operator that rational approximations cover.
  std::optional<std::array<double, 2>> spectrum;
};

struct HmcOptions {
  GaugeAction gauge;
  std::vector<SeaQuarks> quarks;
  /// From the outermost on. The gauge force is on the last.
  std::vector<IntegratorLevel> levels{IntegratorLevel{}};
  double trajectory_length = 1;
  double tolerance = 1e-10;       ///< Of the solves and approximations in actions and heatbaths,
  double force_tolerance = 1e-8;  ///< and of those in forces.
  int max_iterations = 100000;
  std::uint64_t seed = 0;
  int warm_up = 0;            ///< Trajectories up to this number skip the Metropolis test.
  int trajectories_done = 0;  ///< To go on with an earlier chain.
};

/// A solve did not converge, or a spectrum left the range of its approximations.
class HmcFailure : public Error {
 public:
  using Error::Error;
};

}  // namespace quarkline
