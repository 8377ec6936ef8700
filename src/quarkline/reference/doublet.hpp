#pragma once

#include "quarkline/reference/wilson.hpp"

namespace quarkline::reference {

/// Two flavours of a Wilson operator without twist, plus i mu g_5 tau_3 - epsilon tau_1.
class Doublet final : public Dirac {
 public:
  Doublet(Wilson untwisted, double mu, double epsilon);

  [[nodiscard]] int components() const override { return 24; }
  [[nodiscard]] Vector hop(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector schur(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector full(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector divided(const Vector& psi, Dagger dagger) const override;

 private:
  Wilson wilson_;
  std::vector<Matrix<24>> a_;
  std::vector<Matrix<24>> a_inverse_;
};

}  // namespace quarkline::reference
