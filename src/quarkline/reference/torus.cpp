#include "quarkline/reference/torus.hpp"

namespace quarkline::reference {

Torus::Torus(const Coordinates& extents)
    : extents_(extents), forward_(volume()), backward_(volume()) {
  for (int here = 0; here < volume(); ++here) {
    for (int mu = 0; mu < dimensions; ++mu) {
      Coordinates x = coordinates(here);
      x[mu] = (x[mu] + 1) % extents[mu];
      forward_[here][mu] = site(x);
      backward_[site(x)][mu] = here;
    }
  }
}

int Torus::site(const Coordinates& x) const {
  return x[0] + extents_[0] * (x[1] + extents_[1] * (x[2] + extents_[2] * x[3]));
}

Coordinates Torus::coordinates(int site) const {
  Coordinates x{};
  for (int mu = 0; mu < dimensions; ++mu) {
    x[mu] = site % extents_[mu];
    site /= extents_[mu];
  }
  return x;
}

Sites Torus::parity(int site) const {
  const auto [x, y, z, t] = coordinates(site);
  return (x + y + z + t) % 2 == 0 ? Sites::even : Sites::odd;
}

int Torus::depth_in_time(int site) const {
  const int t = coordinates(site)[time_direction];
  return std::min(t, extents_[time_direction] - 1 - t);
}

std::complex<double> Torus::phase(int site, Step step, const BoundaryPhases& boundary) const {
  if (is_open(boundary) && (depth_in_time(site) == 0 || depth_in_time(neighbour(site, step)) == 0))
    return 0;
  const int arrival = coordinates(site)[step.mu] + step.sign;
  if (arrival == extents_[step.mu]) return boundary[step.mu];
  if (arrival == -1) return std::conj(boundary[step.mu]);
  return 1;
}

}  // namespace quarkline::reference
