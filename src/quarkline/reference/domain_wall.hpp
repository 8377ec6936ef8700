#pragma once

#include "quarkline/reference/wilson.hpp"

namespace quarkline::reference {

/// D5 = (b Dw + 1) + (c Dw - 1) K, where Dw is the Wilson operator of mass -M5.
class DomainWall final : public Dirac {
 public:
  static constexpr int most_slices = 8;

  /// b and c have one number for each slice.
  DomainWall(Links links, double mass, double m5, const std::vector<Complex>& b,
             const std::vector<Complex>& c, const BoundaryPhases& boundary);

  [[nodiscard]] int components() const override { return 12 * ls_; }
  [[nodiscard]] Vector hop(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector schur(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector full(const Vector& psi, Dagger dagger) const override;
  [[nodiscard]] Vector divided(const Vector& psi, Dagger dagger) const override;
  /// S A^-1
  [[nodiscard]] Vector balanced(const Vector& psi, Dagger dagger) const override;

 private:
  /// A matrix between slices for each spin. Rows past Ls are unused.
  using Fifth = std::array<Matrix<most_slices>, 4>;

  [[nodiscard]] Vector times(const Fifth& matrix, const Vector& psi, Dagger dagger) const;
  /// The part of D5 that joins the parities.
  [[nodiscard]] Vector joining(const Vector& psi, Dagger dagger) const;

  Wilson dw_;
  int ls_;
  Fifth b_plus_ck_;
  Fifth one_minus_k_;
  Fifth a_;
  Fifth a_inverse_;
};

}  // namespace quarkline::reference
