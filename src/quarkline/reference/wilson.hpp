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

/// M = A - H/2, where A is an N x N matrix at each site.
template <int N>
class WilsonType : public Dirac {
 public:
  [[nodiscard]] int components() const final { return N; }

  [[nodiscard]] Vector schur(const Vector& psi, Dagger dagger) const final {
    return combine(1, at_each_site(a_, psi, dagger), -0.25,
                   hop(divided(hop(psi, dagger), dagger), dagger));
  }
  [[nodiscard]] Vector full(const Vector& psi, Dagger dagger) const final {
    return combine(1, at_each_site(a_, psi, dagger), -0.5, hop(psi, dagger));
  }
  [[nodiscard]] Vector divided(const Vector& psi, Dagger dagger) const final {
    return at_each_site(a_inverse_, psi, dagger);
  }
  /// A at each site.
  [[nodiscard]] const std::vector<Matrix<N>>& site_terms() const { return a_; }

 protected:
  /// For the next site.
  void add_site_term(const Matrix<N>& a) {
    a_.push_back(a);
    a_inverse_.push_back(inverse(a));
  }

 private:
  std::vector<Matrix<N>> a_;
  std::vector<Matrix<N>> a_inverse_;
};

/// The Wilson operator, with a clover term in A unless csw is zero.
class Wilson final : public WilsonType<12> {
 public:
  Wilson(Links links, double mass, double csw, const BoundaryPhases& boundary,
         const WilsonTerms& terms = {});

  [[nodiscard]] Vector hop(const Vector& psi, Dagger dagger) const override;

 private:
  Links links_;
  BoundaryPhases boundary_;
  double anisotropy_;
};

}  // namespace quarkline::reference
