#pragma once

#include <vector>

#include "quarkline/lattice/lattice.hpp"

namespace quarkline {

/// The results of a reduction, indexed [column][number]. They stay on the device, where later
/// kernels can use them, until somebody reads them.
class DeviceSums {
 public:
  DeviceSums(const Lattice& lattice, int columns, int per_column);

  [[nodiscard]] int per_column() const { return per_column_; }
  [[nodiscard]] double* data() const { return memory_.data<double>(); }
  /// Room for the partial results of fields with so many layers. It grows on first use.
  [[nodiscard]] double* partials(int layers) const;

  /// Waits for the queue.
  [[nodiscard]] std::vector<double> read() const;

 private:
  Queue queue_;
  int per_column_;
  std::size_t size_;
  std::size_t layer_bytes_;
  Buffer memory_;
  mutable Buffer partials_;
};

}  // namespace quarkline
