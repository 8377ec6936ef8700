#pragma once

#include <span>

#include "quarkline/hmc/options.hpp"

namespace quarkline::hmc {

/// What an integrator moves.
class Dynamics {
 public:
  virtual ~Dynamics() = default;
  /// Moves the links along their momenta for a time.
  virtual void drift(double time) = 0;
  /// Adds `time` times a level's force to the momenta. With a displacement, it is the force at
  /// links that have been moved by so much times that same force.
  virtual void kick(int level, double time, double displacement) = 0;
};

/// Each drift of a level is an integration with the next one. Kicks with no drift between them are
/// merged, so no force is computed twice.
void integrate(Dynamics& dynamics, std::span<const IntegratorLevel> levels, double time);

}  // namespace quarkline::hmc
