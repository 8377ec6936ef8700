#include "quarkline/measure/correlators.hpp"

#include <numeric>

#include "quarkline/lattice/launch.hpp"
#include "quarkline/measure/measure_kernels.hpp"

namespace quarkline {

std::vector<double> pion(const Field& propagator) {
  const Geometry& geometry = propagator.lattice().geometry();
  const Queue& queue = propagator.context().queue();
  std::vector<double> norms(volume(geometry.local_extents()));
  const Buffer on_device(queue, norms.size() * sizeof(double));
  queue.fill(on_device.data(), std::byte{0}, on_device.size());
  launch(
      {propagator.lattice(), propagator.sites()},
      SiteNorms{format_of(propagator), propagator.view(), propagator.columns(), on_device.data()});
  queue.copy(norms.data(), on_device.data(), on_device.size());
  queue.wait();

  std::vector<double> correlator(geometry.extents()[time_direction]);
  const int slices = geometry.local_extents()[time_direction];
  const std::ptrdiff_t slice_sites = std::ssize(norms) / slices;
  for (int t = 0; t < slices; ++t) {
    const auto first = norms.begin() + t * slice_sites;
    correlator[geometry.origin()[time_direction] + t] = std::reduce(first, first + slice_sites);
  }
  propagator.context().communicator().sum(correlator);
  return correlator;
}

}  // namespace quarkline
