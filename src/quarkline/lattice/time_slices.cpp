#include "quarkline/lattice/time_slices.hpp"

#include <fmt/core.h>

#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/time_slice_kernels.hpp"

namespace quarkline {

std::vector<double> norm2_by_time_slice(const Field& field) {
  const Geometry& geometry = field.lattice().geometry();
  const Queue& queue = field.context().queue();
  const auto sites = static_cast<std::size_t>(volume(geometry.local_extents()));
  const int slices = geometry.local_extents()[time_direction];
  const Buffer norms(queue, field.columns() * sites * sizeof(double));
  if (field.sites() != Sites::all) queue.fill(norms.data(), std::byte{0}, norms.size());
  launch(field, SiteNorms{format_of(field), field.view(), norms.data(), sites * sizeof(double)});

  // The sites of a slice are the partial results of one sum.
  std::vector<double> local(static_cast<std::size_t>(field.columns()) * slices);
  const Buffer sums(queue, local.size() * sizeof(double));
  combine_partials(queue, {.partials = norms.data<double>(),
                           .results = sums.data<double>(),
                           .values = static_cast<int>(local.size()),
                           .groups = static_cast<int>(sites / slices)});
  queue.copy(local.data(), sums.data(), sums.size());
  queue.wait();

  const std::size_t extent = geometry.extents()[time_direction];
  std::vector<double> totals(field.columns() * extent);
  for (std::size_t i = 0; i < local.size(); ++i) {
    totals[i / slices * extent + geometry.origin()[time_direction] + i % slices] = local[i];
  }
  field.context().communicator().sum(totals);
  return totals;
}

void scale_time_slices(Field& field, std::span<const double> factors, Caller caller) {
  if (std::ssize(factors) !=
      std::ptrdiff_t{field.columns()} * field.lattice().extents()[time_direction]) {
    throw InputError(located(
        fmt::format("{} factors for the time slices of {}", factors.size(), field.description()),
        caller));
  }
  const Queue& queue = field.context().queue();
  const Buffer on_device(queue, factors.size_bytes());
  queue.copy(on_device.data(), factors.data(), factors.size_bytes());
  launch(field, ScaleTimeSlices{format_of(field), field.view(), on_device.data<double>()});
  queue.wait();
}

}  // namespace quarkline
