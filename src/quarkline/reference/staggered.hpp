#pragma once

#include "quarkline/reference/dirac.hpp"
#include "quarkline/reference/smearing.hpp"

namespace quarkline::reference {

/// The staggered operator M = 2m + D, on naive, asqtad or HISQ links.
class Staggered final : public Dirac {
 public:
  Staggered(StaggeredLinks links, double mass, const BoundaryPhases& boundary)
      : links_(std::move(links)), mass_(mass), boundary_(boundary) {}

  [[nodiscard]] int components() const override { return 3; }
  [[nodiscard]] Vector hop(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector schur(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector full(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector divided(const Vector& psi, Dagger /*dagger*/) const override {
    return combine(0.5 / mass_, psi, 0, psi);
  }

 private:
  /// sum_mu eta_mu(x) [V_mu(x) psi(x + n mu) - V_mu(x - n mu)^+ psi(x - n mu)]
  [[nodiscard]] Vector difference(const Links& v, int n, const Vector& psi) const;

  StaggeredLinks links_;
  double mass_;
  BoundaryPhases boundary_;
};

}  // namespace quarkline::reference
