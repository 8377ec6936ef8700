#include "quarkline/lattice/device_sums.hpp"

#include "quarkline/lattice/layout.hpp"

namespace quarkline {

DeviceSums::DeviceSums(const Lattice& lattice, int columns, int per_column)
    : queue_(lattice.context().queue()),
      per_column_(per_column),
      size_(static_cast<std::size_t>(columns) * per_column),
      layer_bytes_(2 * sizeof(double) * size_ *
                   lattice.layout().groups(lattice.layout().sites_per_parity())),
      memory_(queue_, size_ * sizeof(double)),
      partials_(queue_, layer_bytes_) {}

double* DeviceSums::partials(int layers) const {
  if (partials_.size() < layers * layer_bytes_) partials_ = Buffer(queue_, layers * layer_bytes_);
  return partials_.data<double>();
}

std::vector<double> DeviceSums::read() const {
  const Buffer pinned(queue_, size_ * sizeof(double), MemorySpace::pinned);
  queue_.copy(pinned.data(), data(), pinned.size());
  queue_.wait();
  return {pinned.data<double>(), pinned.data<double>() + size_};
}

}  // namespace quarkline
