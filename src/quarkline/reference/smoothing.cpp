#include "quarkline/reference/smoothing.hpp"

#include "quarkline/reference/smearing.hpp"

namespace quarkline::reference {
namespace {

ColourMatrix projected_to_su3(const ColourMatrix& v) {
  const ColourMatrix w = projected_to_u3(v);
  Complex det = 0;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    det += w(0, i) * (w(1, j) * w(2, k) - w(1, k) * w(2, j));
  }
  return std::polar(1.0, -std::arg(det) / 3) * w;
}

ColourMatrix exponential(const ColourMatrix& x) {
  ColourMatrix sum = ColourMatrix::identity();
  for (int n = 40; n > 0; --n) sum = ColourMatrix::identity() + (1.0 / n) * (x * sum);
  return sum;
}

/// An APE step with the staples in the directions nu for which links_for(nu) gives links.
template <class LinksFor>
Links blocked(const Links& u, double alpha, int directions, LinksFor links_for) {
  return make_links(u.torus(), [&](int x, int mu) {
    ColourMatrix sum;
    int count = 0;
    for (const Step nu : all_steps) {
      if (nu.mu == mu || nu.mu >= directions || mu >= directions) continue;
      const auto [sides, middle] = links_for(mu, nu.mu);
      if (sides == nullptr) continue;
      const int corner = u.torus().neighbour(x, nu);
      sum += sides->along(x, nu) * (*middle)(corner, mu) *
             sides->along(u.torus().neighbour(corner, {mu, 1}), -nu);
      ++count;
    }
    return count == 0 ? u(x, mu) : projected_to_su3((1 - alpha) * u(x, mu) + alpha / count * sum);
  });
}

Links plain_force(const Links& u, double c0, double c1, int directions) {
  return make_links(u.torus(), [&](int x, int direction) {
    const Step mu{direction, 1};
    ColourMatrix c;
    for (const Step nu : all_steps) {
      if (nu.mu == mu.mu || nu.mu >= directions || mu.mu >= directions) continue;
      c += c0 * u.path(x, {nu, mu, -nu});
      if (c1 == 0) continue;
      c += c1 * (u.path(x, {nu, nu, mu, -nu, -nu}) + u.path(x, {nu, mu, mu, -nu, -mu}) +
                 u.path(x, {-mu, nu, mu, mu, -nu}));
    }
    return traceless_antihermitian(c * adjoint(u(x, mu.mu)));
  });
}

Links flow_force(const Links& u, double c1, bool zeuthen) {
  Links z = plain_force(u, 1 - 8 * c1, c1, dimensions);
  if (!zeuthen) return z;
  return make_links(u.torus(), [&](int x, int mu) {
    const auto carried = [&](Step step) {
      return u.along(x, step) * z(u.torus().neighbour(x, step), mu) * adjoint(u.along(x, step));
    };
    return z(x, mu) + (1.0 / 12) * (carried({mu, 1}) + carried({mu, -1}) - 2.0 * z(x, mu));
  });
}

}  // namespace

ColourMatrix traceless_antihermitian(const ColourMatrix& m) {
  const ColourMatrix a = 0.5 * (m - adjoint(m));
  return a - trace(a) / 3.0 * ColourMatrix::identity();
}

Links ape_step(const Links& u, double alpha, int directions) {
  return blocked(u, alpha, directions, [&](int, int) { return std::pair{&u, &u}; });
}

Links hyp_step(const Links& u, double alpha1, double alpha2, double alpha3, int directions) {
  using Pair = std::pair<const Links*, const Links*>;
  // inner[eta] has staples in direction eta alone, and outer[nu] has none in direction nu.
  std::vector<Links> inner;
  std::vector<Links> outer;
  for (int eta = 0; directions == 4 && eta < directions; ++eta) {
    inner.push_back(blocked(u, alpha3, directions,
                            [&](int, int nu) { return nu == eta ? Pair{&u, &u} : Pair{}; }));
  }
  outer.reserve(directions);
  for (int nu = 0; nu < directions; ++nu) {
    outer.push_back(blocked(u, alpha2, directions, [&](int mu, int rho) {
      if (rho == nu || mu == nu) return Pair{};
      const Links* parts = directions == 4 ? &inner[6 - mu - nu - rho] : &u;
      return Pair{parts, parts};
    }));
  }
  return blocked(u, alpha1, directions,
                 [&](int mu, int nu) { return Pair{&outer[mu], &outer[nu]}; });
}

Links stout_step(const Links& u, double rho, double epsilon, int directions) {
  const Links z = plain_force(u, (5 - 2 * epsilon) / 3, -(1 - epsilon) / 12, directions);
  return make_links(u.torus(),
                    [&](int x, int mu) { return exponential(rho * z(x, mu)) * u(x, mu); });
}

Links flow_step(const Links& u, double step, double c1, bool zeuthen) {
  const std::vector<std::vector<double>> weights{
      {1.0 / 4}, {-17.0 / 36, 8.0 / 9}, {17.0 / 36, -8.0 / 9, 3.0 / 4}};
  Links w = u;
  std::vector<Links> z;
  for (const auto& row : weights) {
    z.push_back(flow_force(w, c1, zeuthen));
    w = make_links(u.torus(), [&](int x, int mu) {
      ColourMatrix exponent;
      for (std::size_t i = 0; i < row.size(); ++i) exponent += step * row[i] * z[i](x, mu);
      return exponential(exponent) * w(x, mu);
    });
  }
  return w;
}

}  // namespace quarkline::reference
