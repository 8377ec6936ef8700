#include "quarkline/reference/wilson.hpp"

namespace quarkline::reference {
namespace {

SpinColourMatrix site_term(const Links& u, int x, double mass, double csw) {
  SpinColourMatrix a = (4 + mass) * SpinColourMatrix::identity();
  for (int mu = 0; mu < dimensions; ++mu)
    for (int nu = mu + 1; nu < dimensions; ++nu)
      a += tensor(-csw / 2 * gamma_matrix(mu) * gamma_matrix(nu),
                  field_strength(u, x, {mu, 1}, {nu, 1}));
  return a;
}

Vector operator*(const std::vector<SpinColourMatrix>& a, const Vector& psi) {
  Vector out(psi.size());
  for (std::size_t x = 0; x < a.size(); ++x) add_product(&out[12 * x], a[x], &psi[12 * x]);
  return out;
}

/// out += (spin x colour) in, for one site's spinor.
void add_product(Complex* out, const SpinMatrix& spin, const ColourMatrix& colour,
                 const Complex* in) {
  std::array<Complex, 12> rotated{};
  for (int s = 0; s < 4; ++s) add_product(&rotated[3 * s], colour, &in[3 * s]);
  for (int i = 0; i < 12; ++i)
    for (int s = 0; s < 4; ++s) out[i] += spin(i / 3, s) * rotated[3 * s + i % 3];
}

}  // namespace

SpinMatrix gamma_matrix(int mu) {
  constexpr Complex i(0, 1);
  static const std::array<SpinMatrix, dimensions> gamma{{
      {{{{0, 0, 0, i}, {0, 0, i, 0}, {0, -i, 0, 0}, {-i, 0, 0, 0}}}},
      {{{{0, 0, 0, -1}, {0, 0, 1, 0}, {0, 1, 0, 0}, {-1, 0, 0, 0}}}},
      {{{{0, 0, i, 0}, {0, 0, 0, -i}, {-i, 0, 0, 0}, {0, i, 0, 0}}}},
      {{{{0, 0, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 0}, {0, 1, 0, 0}}}},
  }};
  return gamma.at(mu);
}

Wilson::Wilson(Links links, double mass, double csw, const BoundaryPhases& boundary)
    : links_(std::move(links)), boundary_(boundary) {
  for (int x = 0; x < links_.torus().volume(); ++x) {
    a_.push_back(site_term(links_, x, mass, csw));
    a_inverse_.push_back(inverse(a_.back()));
  }
}

// H psi(x) = sum_mu (1 - g_mu) U_mu(x) psi(x + mu) + (1 + g_mu) U_mu(x - mu)^+ psi(x - mu),
// and the adjoint has the opposite sign of each g_mu.
Vector Wilson::hop(const Vector& psi, Dagger dagger) const {
  const Torus& torus = links_.torus();
  Vector out(psi.size());
  for (const Step step : all_steps) {
    const double sign = dagger == Dagger::no ? step.sign : -step.sign;
    const SpinMatrix projector = SpinMatrix::identity() - sign * gamma_matrix(step.mu);
    for (int x = 0; x < torus.volume(); ++x) {
      const ColourMatrix link = torus.phase(x, step, boundary_) * links_.along(x, step);
      add_product(&out[12 * x], projector, link, &psi[12 * torus.neighbour(x, step)]);
    }
  }
  return out;
}

Vector Wilson::schur(const Vector& psi, Dagger dagger) const {
  return combine(1, a_ * psi, -0.25, hop(a_inverse_ * hop(psi, dagger), dagger));
}

Vector Wilson::full(const Vector& psi, Dagger dagger) const {
  return combine(1, a_ * psi, -0.5, hop(psi, dagger));
}

}  // namespace quarkline::reference
