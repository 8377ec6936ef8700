#include "quarkline/lattice/device_sums.hpp"

#include "quarkline/lattice/layout.hpp"

namespace quarkline {

DeviceSums::DeviceSums(const Lattice& lattice, int columns, int per_column)
    : queue_(lattice.context().queue()),
      per_column_(per_column),
      size_(static_cast<std::size_t>(columns) * per_column) {
  const std::size_t groups = lattice.layout().groups(lattice.layout().sites_per_parity());
  memory_ = Buffer(queue_, (1 + 2 * groups) * size_ * sizeof(double));
}

std::vector<double> DeviceSums::read() const {
  const Buffer pinned(queue_, size_ * sizeof(double), MemorySpace::pinned);
  queue_.copy(pinned.data(), data(), pinned.size());
  queue_.wait();
  return {pinned.data<double>(), pinned.data<double>() + size_};
}

}  // namespace quarkline
