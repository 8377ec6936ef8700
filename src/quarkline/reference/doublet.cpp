#include "quarkline/reference/doublet.hpp"

namespace quarkline::reference {

Doublet::Doublet(Wilson untwisted, double mu, double epsilon) : wilson_(std::move(untwisted)) {
  const Matrix<2> tau1{{{{0, 1}, {1, 0}}}};
  const Matrix<2> tau3{{{{1, 0}, {0, -1}}}};
  const Matrix<24> masses =
      Complex(0, mu) * tensor(tau3, tensor(gamma5_matrix(), ColourMatrix::identity())) -
      epsilon * tensor(tau1, SpinColourMatrix::identity());
  for (const SpinColourMatrix& a : wilson_.site_terms())
    add_site_term(tensor(Matrix<2>::identity(), a) + masses);
}

Vector Doublet::hop(const Vector& psi, Dagger dagger) const {
  return on_each_layer(psi, 2, [&](const Vector& flavour) { return wilson_.hop(flavour, dagger); });
}

}  // namespace quarkline::reference
