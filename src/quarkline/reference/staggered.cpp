#include "quarkline/reference/staggered.hpp"

namespace quarkline::reference {
namespace {

/// MILC's staggered signs.
double eta(const Coordinates& site, int mu) {
  const auto [x, y, z, t] = site;
  const std::array exponent{t, t + x, t + x + y, 0};
  return exponent.at(mu) % 2 == 0 ? 1 : -1;
}

}  // namespace

Vector Staggered::difference(const Links& v, int n, const Vector& psi) const {
  const Torus& torus = v.torus();
  Vector out(psi.size());
  for (int x = 0; x < torus.volume(); ++x) {
    for (const Step step : all_steps) {
      int y = x;
      Complex factor = step.sign * eta(torus.coordinates(x), step.mu);
      for (int taken = 0; taken < n; ++taken) {
        factor *= torus.phase(y, step, boundary_);
        y = torus.neighbour(y, step);
      }
      const ColourMatrix link = step.sign > 0 ? v(x, step.mu) : adjoint(v(y, step.mu));
      add_product(&out[3 * x], factor * link, &psi[3 * y]);
    }
  }
  return out;
}

// D is anti-Hermitian.
Vector Staggered::hop(const Vector& psi, Dagger dagger) const {
  const double sign = dagger == Dagger::no ? 1 : -1;
  return combine(sign, difference(links_.one_hop, 1, psi), sign,
                 difference(links_.three_hop, 3, psi));
}

Vector Staggered::schur(const Vector& psi, Dagger dagger) const {
  return combine(4 * mass_ * mass_, psi, -1, hop(hop(psi, dagger), dagger));
}

Vector Staggered::full(const Vector& psi, Dagger dagger) const {
  return combine(2 * mass_, psi, 1, hop(psi, dagger));
}

}  // namespace quarkline::reference
