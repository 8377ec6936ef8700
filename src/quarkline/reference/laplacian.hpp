#pragma once

#include "quarkline/reference/dirac.hpp"
#include "quarkline/reference/links.hpp"

namespace quarkline::reference {

/// m^2 minus the covariant Laplacian over the first three axes, or all four.
class Laplacian final : public Dirac {
 public:
  Laplacian(Links links, double mass, int axes, const BoundaryPhases& boundary)
      : links_(std::move(links)), a_(2 * axes + mass * mass), axes_(axes), boundary_(boundary) {}

  [[nodiscard]] int components() const override { return 3; }

  [[nodiscard]] Vector hop(const Vector& psi, Dagger /*dagger*/) const override {
    const Torus& torus = links_.torus();
    Vector out(psi.size());
    for (int x = 0; x < torus.volume(); ++x) {
      for (const Step step : all_steps) {
        if (step.mu >= axes_) continue;
        add_product(&out[3 * x], torus.phase(x, step, boundary_) * links_.along(x, step),
                    &psi[3 * torus.neighbour(x, step)]);
      }
    }
    return out;
  }
  [[nodiscard]] Vector schur(const Vector& psi, Dagger dagger) const override {
    return combine(a_, psi, -1 / a_, hop(hop(psi, dagger), dagger));
  }
  [[nodiscard]] Vector full(const Vector& psi, Dagger dagger) const override {
    return combine(a_, psi, -1, hop(psi, dagger));
  }
  [[nodiscard]] Vector divided(const Vector& psi, Dagger /*dagger*/) const override {
    return combine(1 / a_, psi, 0, psi);
  }

 private:
  Links links_;
  double a_;
  int axes_;
  BoundaryPhases boundary_;
};

}  // namespace quarkline::reference
