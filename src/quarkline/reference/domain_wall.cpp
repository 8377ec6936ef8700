#include "quarkline/reference/domain_wall.hpp"

namespace quarkline::reference {

DomainWall::DomainWall(Links links, double mass, double m5, const std::vector<Complex>& b,
                       const std::vector<Complex>& c, const BoundaryPhases& boundary)
    : dw_(std::move(links), -m5, 0, boundary), ls_(static_cast<int>(b.size())) {
  for (int spin = 0; spin < 4; ++spin) {
    const Complex p_plus = (1.0 + gamma5_matrix()(spin, spin)) / 2.0;
    const Complex p_minus = 1.0 - p_plus;
    Matrix<most_slices> k;
    Matrix<most_slices> of_b;
    Matrix<most_slices> of_c;
    for (int s = 0; s < ls_; ++s) {
      of_b.rows.at(s)[s] = b[s];
      of_c(s, s) = c.at(s);
    }
    for (int s = 0; s + 1 < ls_; ++s) {
      k(s, s + 1) += p_minus;
      k(s + 1, s) += p_plus;
    }
    k(ls_ - 1, 0) -= mass * p_minus;
    k(0, ls_ - 1) -= mass * p_plus;
    b_plus_ck_[spin] = of_b + of_c * k;
    one_minus_k_[spin] = Matrix<most_slices>::identity() - k;
    a_[spin] = (4 - m5) * b_plus_ck_[spin] + one_minus_k_[spin];
    a_inverse_[spin] = inverse(a_[spin]);
  }
}

Vector DomainWall::times(const Fifth& matrix, const Vector& psi, Dagger dagger) const {
  Vector out(psi.size());
  for (int i = 0; i < 12; ++i) {
    const auto m = dagger == Dagger::yes ? adjoint(matrix[i / 3]) : matrix[i / 3];
    for (std::size_t first = i; first < psi.size(); first += components())
      for (int r = 0; r < ls_; ++r)
        for (int s = 0; s < ls_; ++s) out[first + 12 * r] += m(r, s) * psi[first + 12 * s];
  }
  return out;
}

Vector DomainWall::hop(const Vector& psi, Dagger dagger) const {
  return on_each_layer(psi, ls_, [&](const Vector& slice) { return dw_.hop(slice, dagger); });
}

// D5 = Dw (b + c K) + 1 - K, since the numbers b_s and c_s commute with Dw.
Vector DomainWall::full(const Vector& psi, Dagger dagger) const {
  const auto dw = [&](const Vector& v) {
    return on_each_layer(v, ls_, [&](const Vector& slice) { return dw_.full(slice, dagger); });
  };
  const Vector first = dagger == Dagger::no ? dw(times(b_plus_ck_, psi, dagger))
                                            : times(b_plus_ck_, dw(psi), dagger);
  return combine(1, first, 1, times(one_minus_k_, psi, dagger));
}

Vector DomainWall::joining(const Vector& psi, Dagger dagger) const {
  const Vector hopped = dagger == Dagger::no ? hop(times(b_plus_ck_, psi, dagger), dagger)
                                             : times(b_plus_ck_, hop(psi, dagger), dagger);
  return combine(-0.5, hopped, 0, hopped);
}

Vector DomainWall::schur(const Vector& psi, Dagger dagger) const {
  return combine(1, times(a_, psi, dagger), -1,
                 joining(divided(joining(psi, dagger), dagger), dagger));
}

Vector DomainWall::divided(const Vector& psi, Dagger dagger) const {
  return times(a_inverse_, psi, dagger);
}

Vector DomainWall::balanced(const Vector& psi, Dagger dagger) const {
  return dagger == Dagger::no ? schur(divided(psi, dagger), dagger)
                              : divided(schur(psi, dagger), dagger);
}

}  // namespace quarkline::reference
