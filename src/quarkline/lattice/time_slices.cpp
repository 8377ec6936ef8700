#include "quarkline/lattice/time_slices.hpp"

#include <fmt/core.h>

#include <ranges>

#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/time_slice_kernels.hpp"

namespace quarkline {

SliceSums::SliceSums(const Field& field, int lists)
    : lattice_(field.lattice()),
      lists_(lists),
      values_(field.context().queue(),
              lists_ * volume(lattice_.geometry().local_extents()) * sizeof(double)) {
  if (field.sites() != Sites::all) {
    field.context().queue().fill(values_.data(), std::byte{0}, values_.size());
  }
}

std::vector<double> SliceSums::read() const {
  const Geometry& geometry = lattice_.geometry();
  const Queue& queue = lattice_.context().queue();
  const int slices = geometry.local_extents()[time_direction];

  // The sites of a slice are the partial results of one sum.
  std::vector<double> local(lists_ * slices);
  const Buffer sums(queue, local.size() * sizeof(double));
  combine_partials(queue, {.partials = values_.data<double>(),
                           .results = sums.data<double>(),
                           .values = static_cast<int>(local.size()),
                           .groups = static_cast<int>(volume(geometry.local_extents()) / slices)});
  queue.copy(local.data(), sums.data(), sums.size());
  queue.wait();

  const std::size_t extent = geometry.extents()[time_direction];
  std::vector<double> totals(lists_ * extent);
  for (std::size_t i = 0; i < local.size(); ++i) {
    totals[i / slices * extent + geometry.origin()[time_direction] + i % slices] = local[i];
  }
  lattice_.context().communicator().sum(totals);
  return totals;
}

std::vector<double> norm2_by_time_slice(const Field& field) {
  const Field flat = field.flat();
  const SliceSums norms(flat, flat.columns());
  launch(flat, SiteNorms{format_of(flat), flat.view(), norms.view()});
  const std::size_t extent = field.lattice().extents()[time_direction];
  std::vector<double> totals(field.columns() * extent);
  for (const auto [i, norm] : std::views::enumerate(norms.read()))
    totals[i / extent / field.layers() * extent + i % extent] += norm;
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
