#include "quarkline/reference/doublet.hpp"

namespace quarkline::reference {

Doublet::Doublet(Wilson untwisted, double mu, double epsilon) : wilson_(std::move(untwisted)) {
  const Matrix<2> tau1{{{{0, 1}, {1, 0}}}};
  const Matrix<2> tau3{{{{1, 0}, {0, -1}}}};
  const Matrix<24> masses =
      Complex(0, mu) * tensor(tau3, tensor(gamma5_matrix(), ColourMatrix::identity())) -
      epsilon * tensor(tau1, SpinColourMatrix::identity());
  for (const SpinColourMatrix& a : wilson_.site_terms()) {
    a_.push_back(tensor(Matrix<2>::identity(), a) + masses);
    a_inverse_.push_back(inverse(a_.back()));
  }
}

Vector Doublet::hop(const Vector& psi, Dagger dagger) const {
  return on_each_layer(psi, 2, [&](const Vector& flavour) { return wilson_.hop(flavour, dagger); });
}

Vector Doublet::schur(const Vector& psi, Dagger dagger) const {
  return combine(1, at_each_site(a_, psi, dagger), -0.25,
                 hop(divided(hop(psi, dagger), dagger), dagger));
}

Vector Doublet::full(const Vector& psi, Dagger dagger) const {
  return combine(1, at_each_site(a_, psi, dagger), -0.5, hop(psi, dagger));
}

Vector Doublet::divided(const Vector& psi, Dagger dagger) const {
  return at_each_site(a_inverse_, psi, dagger);
}

}  // namespace quarkline::reference
