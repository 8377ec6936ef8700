#include "quarkline/io/window.hpp"

#include <omp.h>

#include <algorithm>

namespace quarkline::io {
namespace {

Coordinates slices_of(const Field& field, int count) {
  Coordinates size = field.lattice().geometry().local_extents();
  size[time_direction] = count;
  return size;
}

std::size_t entries_at_a_site(const Field& field) {
  return static_cast<std::size_t>(components(field.shape().kind)) * field.flat().columns();
}

}  // namespace

int host_threads(const Context& context) {
  const Device& device = context.device();
  return device.backend() == Backend::cpu ? device.processors() : omp_get_max_threads();
}

Window::Window(const Field& field, int slices)
    : field_(field.on(field.sites())),
      size_(slices_of(field, slices)),
      site_entries_(entries_at_a_site(field)),
      values_(field.context().queue(), volume(size_) * site_entries_ * sizeof(Entry),
              MemorySpace::host) {}

int Window::slices_for(const Field& field, std::size_t stored_site_bytes) {
  constexpr std::size_t window_bytes = std::size_t{8} << 20;
  const std::size_t site_bytes =
      std::max(entries_at_a_site(field) * sizeof(Entry), stored_site_bytes);
  const std::size_t fitting = window_bytes / (volume(slices_of(field, 1)) * site_bytes);
  int slices = std::max(static_cast<int>(fitting), 1);
  const int extent = field.lattice().geometry().local_extents()[time_direction];
  for (slices = std::min(slices, extent); extent % slices != 0;) --slices;
  return slices;
}

std::span<std::complex<double>> Window::slices(int first, int count) const {
  const std::size_t entries = volume(slices_of(field_, 1)) * site_entries_;
  return {values_.data<std::complex<double>>() + first * entries, count * entries};
}

void Window::download() {
  const int extent = field_.lattice().geometry().local_extents()[time_direction];
  for (int done = 0; done < size_[time_direction];) {
    const int first = (first_slice_ + done + extent) % extent;
    const int count = std::min(size_[time_direction] - done, extent - first);
    field_.download_slices(first, count, slices(done, count));
    done += count;
  }
}

void Window::upload() {
  field_.upload_slices(first_slice_, size_[time_direction], slices(0, size_[time_direction]));
}

Box Window::box() const {
  Box box{.lower = field_.lattice().geometry().origin()};
  box.lower[time_direction] += first_slice_;
  for (int mu = 0; mu < dimensions; ++mu) box.upper[mu] = box.lower[mu] + size_[mu];
  return box;
}

Entry* Window::at(const Coordinates& x) const {
  std::size_t site = 0;
  for (int mu = dimensions - 1; mu >= 0; --mu) site = site * size_[mu] + x[mu];
  return values_.data<Entry>() + site * site_entries_;
}

void Window::for_each_line(const LineVisitor& visit) const {
  const Coordinates& extents = field_.lattice().extents();
  const Coordinates origin = box().lower;
  const int lines = size_[1] * size_[2] * size_[3];
#pragma omp parallel for schedule(static) num_threads(host_threads(field_.context()))
  for (int number = 0; number < lines; ++number) {
    const Coordinates x{0, number % size_[1], number / size_[1] % size_[2],
                        number / size_[1] / size_[2]};
    Line line{.values = {at(x), size_[0] * site_entries_}, .thread = omp_get_thread_num()};
    for (int mu = dimensions - 1; mu >= 0; --mu) {
      line.start[mu] = origin[mu] + x[mu];
      line.first_site = line.first_site * extents[mu] + line.start[mu];
    }
    visit(line);
  }
}

}  // namespace quarkline::io
