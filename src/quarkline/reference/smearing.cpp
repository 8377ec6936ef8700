#include "quarkline/reference/smearing.hpp"

namespace quarkline::reference {
namespace {

/// The weight of each single path of a kind.
struct PathWeights {
  double one_link = 0;
  double three_staple = 0;
  double five_staple = 0;
  double seven_staple = 0;
  double lepage = 0;
};

ColourMatrix fat_link(const Links& u, int x, Step mu, const PathWeights& c) {
  ColourMatrix sum = c.one_link * u.along(x, mu);
  for (const Step nu : all_steps) {
    if (nu.mu == mu.mu) continue;
    sum += c.three_staple * u.path(x, {nu, mu, -nu});
    sum += c.lepage * u.path(x, {nu, nu, mu, -nu, -nu});
    for (const Step rho : all_steps) {
      if (rho.mu == mu.mu || rho.mu == nu.mu) continue;
      sum += c.five_staple * u.path(x, {nu, rho, mu, -rho, -nu});
      for (const Step sigma : all_steps) {
        if (sigma.mu == mu.mu || sigma.mu == nu.mu || sigma.mu == rho.mu) continue;
        sum += c.seven_staple * u.path(x, {nu, rho, sigma, mu, -sigma, -rho, -nu});
      }
    }
  }
  return sum;
}

Links fat_links(const Links& u, const PathWeights& c) {
  Links fat(u.torus());
#pragma omp parallel for
  for (int x = 0; x < u.torus().volume(); ++x)
    for (int mu = 0; mu < dimensions; ++mu) fat(x, mu) = fat_link(u, x, {mu, 1}, c);
  return fat;
}

Links long_links(const Links& u, double weight) {
  return make_links(u.torus(), [&](int x, int mu) {
    const Step forward{mu, 1};
    return weight * u.path(x, {forward, forward, forward});
  });
}

}  // namespace

StaggeredLinks naive_links(const Links& u) { return {u, Links(u.torus())}; }

StaggeredLinks asqtad_links(const Links& u, double u0) {
  const PathWeights weights{.one_link = 5.0 / 8,
                            .three_staple = 1 / (16 * std::pow(u0, 2)),
                            .five_staple = 1 / (64 * std::pow(u0, 4)),
                            .seven_staple = 1 / (384 * std::pow(u0, 6)),
                            .lepage = -1 / (16 * std::pow(u0, 4))};
  return {fat_links(u, weights), long_links(u, -1 / (24 * std::pow(u0, 2)))};
}

StaggeredLinks hisq_links(const Links& u, double naik_epsilon) {
  const Links v = fat_links(u, {1.0 / 8, 1.0 / 16, 1.0 / 64, 1.0 / 384, 0});
  const Links w = make_links(u.torus(), [&](int x, int mu) { return projected_to_u3(v(x, mu)); });
  return {fat_links(w, {1 + naik_epsilon / 8, 1.0 / 16, 1.0 / 64, 1.0 / 384, -1.0 / 8}),
          long_links(w, -(1 + naik_epsilon) / 24)};
}

// Newton's iteration for the polar factor. Scaling each iterate to the size of its inverse makes
// it converge to rounding in under ten steps for any condition number that a double can hold.
ColourMatrix projected_to_u3(const ColourMatrix& v) {
  if (v == ColourMatrix{}) return v;
  ColourMatrix w = v;
  for (int step = 0; step < 12; ++step) {
    const ColourMatrix dual = adjoint(inverse(w));
    const double scale = std::sqrt(norm(dual) / norm(w));
    w = 0.5 * (scale * w + (1 / scale) * dual);
  }
  return w;
}

}  // namespace quarkline::reference
