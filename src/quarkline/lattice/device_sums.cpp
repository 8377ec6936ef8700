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
  std::vector<double> values(size_);
  queue_.copy(values.data(), data(), size_ * sizeof(double));
  queue_.wait();
  return values;
}

}  // namespace quarkline
