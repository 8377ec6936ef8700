#pragma once

#include "quarkline/reference/dirac.hpp"
#include "quarkline/reference/links.hpp"

namespace quarkline::reference {

/// In the DeGrand-Rossi basis, for mu = x, y, z, t.
SpinMatrix gamma_matrix(int mu);

/// The Wilson operator M = A - H/2, with a clover term in A unless csw is zero.
class Wilson final : public Dirac {
 public:
  Wilson(Links links, double mass, double csw, const BoundaryPhases& boundary);

  [[nodiscard]] int components() const override { return 12; }
  [[nodiscard]] Vector hop(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector schur(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector full(const Vector& psi, Dagger dagger) const override;

 private:
  Links links_;
  BoundaryPhases boundary_;
  std::vector<SpinColourMatrix> a_;
  std::vector<SpinColourMatrix> a_inverse_;
};

}  // namespace quarkline::reference
