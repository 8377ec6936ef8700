#include "quarkline/reference/links.hpp"

#include <span>

namespace quarkline::reference {
namespace {

using Row = std::array<Complex, 3>;

Complex dot(const Row& a, const Row& b) {
  return std::conj(a[0]) * b[0] + std::conj(a[1]) * b[1] + std::conj(a[2]) * b[2];
}

void normalise(Row& row) {
  const double length = std::sqrt(dot(row, row).real());
  for (Complex& entry : row) entry /= length;
}

}  // namespace

ColourMatrix Links::along(int site, Step step) const {
  if (step.sign > 0) return matrices_[site][step.mu];
  return adjoint(matrices_[torus_.neighbour(site, step)][step.mu]);
}

ColourMatrix Links::path(int site, std::initializer_list<Step> steps) const {
  Step last = *steps.begin();
  ColourMatrix product = along(site, last);
  for (const Step step : std::span(steps).subspan(1)) {
    site = torus_.neighbour(site, last);
    product = product * along(site, step);
    last = step;
  }
  return product;
}

ColourMatrix field_strength(const Links& u, int x, Step mu, Step nu) {
  const ColourMatrix q = u.path(x, {mu, nu, -mu, -nu}) + u.path(x, {nu, -mu, -nu, mu}) +
                         u.path(x, {-mu, -nu, mu, nu}) + u.path(x, {-nu, mu, nu, -mu});
  return 1.0 / 8 * (q - adjoint(q));
}

/// A = 4 + m - (csw/2) sum_{mu<nu} g_mu g_nu F_munu
Links gauge_transformed(const Links& u, const std::vector<ColourMatrix>& g) {
  return make_links(u.torus(), [&](int x, int mu) {
    return g[x] * u(x, mu) * adjoint(g[u.torus().neighbour(x, {mu, 1})]);
  });
}

Links with_open_time(const Links& u) {
  const Torus& torus = u.torus();
  return make_links(torus, [&](int x, int mu) {
    const bool cut = mu == time_direction && torus.coordinates(x)[mu] == torus.extents()[mu] - 1;
    return cut ? ColourMatrix{} : u(x, mu);
  });
}

ColourMatrix reunitarised(ColourMatrix u) {
  auto& [a, b, c] = u.rows;
  normalise(a);
  const Complex overlap = dot(a, b);
  for (int i = 0; i < 3; ++i) b[i] -= overlap * a[i];
  normalise(b);
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    c[i] = std::conj(a[j] * b[k] - a[k] * b[j]);
  }
  return u;
}

}  // namespace quarkline::reference
