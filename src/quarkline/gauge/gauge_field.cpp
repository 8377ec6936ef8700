#include "quarkline/gauge/gauge_field.hpp"

#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/noise.hpp"

namespace quarkline {

GaugeField::GaugeField(const Lattice& lattice) : Field(uninitialised(lattice, links)) {
  launch(*this, SetUnitLinks{.links = view()});
}

GaugeField::GaugeField(Field field, Caller caller) : Field(std::move(field)) {
  require_shape(*this, lattice(), links, caller);
}

GaugeField random_gauge(const Lattice& lattice, std::uint64_t seed) {
  GaugeField links(gaussian_noise(lattice, GaugeField::links, seed));
  // One pass leaves an error that grows as the two random rows approach each other.
  reunitarise(links);
  reunitarise(links);
  return links;
}

}  // namespace quarkline
