#pragma once

#include <complex>
#include <vector>

#include "quarkline/measure/spin_matrix.hpp"

// docs/measurements.md defines every correlator. Each rank gets the same numbers.

namespace quarkline {

/// Indexed by the time slices of the whole lattice, wherever the source is.
using Correlator = std::vector<std::complex<double>>;

/// An array in C order whose last two indices are the momentum and t.
struct CorrelatorArray {
  CorrelatorArray() = default;
  /// Zeros.
  explicit CorrelatorArray(std::vector<int> extents);

  /// The correlator at one value of each index but t.
  [[nodiscard]] Correlator at(const std::vector<int>& indices) const;

  std::vector<int> shape;
  std::vector<std::complex<double>> values;
};

/// tr[projector C], for an array C whose first two indices are spins.
CorrelatorArray spin_trace(const SpinMatrix& projector, const CorrelatorArray& matrix);

/// The same with t counted from a source's time slice. What has wrapped around the lattice is
/// multiplied by `boundary`: -1 for a baryon of antiperiodic quarks, and 1 for a meson.
CorrelatorArray from_source_time(CorrelatorArray array, int time, std::complex<double> boundary);

}  // namespace quarkline
