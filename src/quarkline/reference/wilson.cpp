#include "quarkline/reference/wilson.hpp"

namespace quarkline::reference {
namespace {

/// -1/2 sum_{mu<nu} csw g_mu g_nu F_munu
SpinColourMatrix clover_term(const Links& u, int x, double csw_space, double csw_time) {
  SpinColourMatrix a;
  for (int mu = 0; mu < dimensions; ++mu)
    for (int nu = mu + 1; nu < dimensions; ++nu)
      a += tensor(
          -(nu == time_direction ? csw_time : csw_space) / 2 * gamma_matrix(mu) * gamma_matrix(nu),
          field_strength(u, x, {mu, 1}, {nu, 1}));
  return a;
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

SpinMatrix gamma5_matrix() {
  return gamma_matrix(0) * gamma_matrix(1) * gamma_matrix(2) * gamma_matrix(3);
}

Wilson::Wilson(Links links, double mass, double csw, const BoundaryPhases& boundary,
               const WilsonTerms& terms)
    : links_(std::move(links)), boundary_(boundary), anisotropy_(terms.anisotropy) {
  const SpinMatrix masses = (1 + 3 / anisotropy_ + mass) * SpinMatrix::identity() +
                            Complex(0, terms.mu) * gamma5_matrix();
  const double csw_time = terms.csw_time.value_or(csw);
  for (int x = 0; x < links_.torus().volume(); ++x) {
    const int depth = is_open(boundary) ? links_.torus().depth_in_time(x) : 2;
    SpinColourMatrix a = tensor(masses, ColourMatrix::identity());
    if (depth > 0 && (csw != 0 || csw_time != 0)) a += clover_term(links_, x, csw, csw_time);
    if (depth == 1) a += (terms.cf - 1) * SpinColourMatrix::identity();
    add_site_term(a);
  }
}

// H psi(x) = sum_mu (1 - g_mu) U_mu(x) psi(x + mu) + (1 + g_mu) U_mu(x - mu)^+ psi(x - mu),
// and the adjoint has the opposite sign of each g_mu.
Vector Wilson::hop(const Vector& psi, Dagger dagger) const {
  const Torus& torus = links_.torus();
  Vector out(psi.size());
  for (const Step step : all_steps) {
    const double sign = dagger == Dagger::no ? step.sign : -step.sign;
    const double weight = step.mu == time_direction ? 1 : 1 / anisotropy_;
    const SpinMatrix projector = weight * (SpinMatrix::identity() - sign * gamma_matrix(step.mu));
    for (int x = 0; x < torus.volume(); ++x) {
      const ColourMatrix link = torus.phase(x, step, boundary_) * links_.along(x, step);
      add_product(&out[12 * x], projector, link, &psi[12 * torus.neighbour(x, step)]);
    }
  }
  return out;
}

}  // namespace quarkline::reference
