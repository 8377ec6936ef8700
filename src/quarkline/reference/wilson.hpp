#pragma once

#include <optional>

#include "quarkline/reference/dirac.hpp"
#include "quarkline/reference/links.hpp"

namespace quarkline::reference {

/// In the DeGrand-Rossi basis, for mu = x, y, z, t.
SpinMatrix gamma_matrix(int mu);
SpinMatrix gamma5_matrix();

/// What docs/actions.md adds to the Wilson and clover operators.
struct WilsonTerms {
  double mu = 0;
  double anisotropy = 1;
  std::optional<double> csw_time;
  double cf = 1;
};

/// The Wilson operator M = A - H/2, with a clover term in A unless csw is zero.
class Wilson final : public Dirac {
 public:
  Wilson(Links links, double mass, double csw, const BoundaryPhases& boundary,
         const WilsonTerms& terms = {});

  [[nodiscard]] int components() const override { return 12; }
  [[nodiscard]] Vector hop(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector schur(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector full(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector divided(const Vector& psi, Dagger dagger) const override;
  /// A at each site.
  [[nodiscard]] const std::vector<SpinColourMatrix>& site_terms() const { return a_; }

 private:
  Links links_;
  BoundaryPhases boundary_;
  double anisotropy_;
  std::vector<SpinColourMatrix> a_;
  std::vector<SpinColourMatrix> a_inverse_;
};

}  // namespace quarkline::reference
