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
  [[nodiscard]] double* partials() const { return data() + size_; }

  /// Waits for the queue.
  [[nodiscard]] std::vector<double> read() const;

 private:
  Queue queue_;
  int per_column_;
  std::size_t size_;
  Buffer memory_;
};

}  // namespace quarkline
