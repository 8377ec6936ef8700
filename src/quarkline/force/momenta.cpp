#include "quarkline/force/momenta.hpp"

#include <numeric>

#include "quarkline/force/motion_kernels.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/noise.hpp"

namespace quarkline {

// The projection is orthogonal, and so keeps the weight exp(-tr G^+ G / 2) of the noise.
Field gaussian_momenta(const Lattice& lattice, std::uint64_t seed) {
  return force_from(gaussian_noise(lattice, GaugeField::links, seed));
}

double kinetic_energy(const Field& momenta, Caller caller) {
  require_shape(momenta, momenta.lattice(), GaugeField::links, caller);
  const std::vector<double> squares = norm2(momenta);
  return std::accumulate(squares.begin(), squares.end(), 0.0) / 2;
}

void move_links(GaugeField& links, const Field& momenta, double time, Caller caller) {
  require_alike(momenta, links, caller);
  if (!std::isfinite(time)) throw InputError("links cannot be moved for a time that is not finite");
  launch(links, RotateLinks{{}, links.view(), momenta.view(), time});
}

Field force_from(const Field& z, Caller caller) {
  require_shape(z, z.lattice(), GaugeField::links, caller);
  Field force = Field::uninitialised(z.lattice(), z.shape());
  launch(force, ProjectToAlgebra{{}, z.view(), force.view()});
  return force;
}

}  // namespace quarkline
