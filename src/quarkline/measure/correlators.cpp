#include "quarkline/measure/correlators.hpp"

#include "quarkline/lattice/time_slices.hpp"

namespace quarkline {

std::vector<double> pion(const Field& propagator) {
  std::vector<double> correlator(propagator.lattice().extents()[time_direction]);
  for (std::size_t i = 0; const double norm : norm2_by_time_slice(propagator)) {
    correlator[i++ % correlator.size()] += norm;
  }
  return correlator;
}

}  // namespace quarkline
