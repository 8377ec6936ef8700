#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <span>

#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// The bound on |result - reference| / |reference| for each column.
constexpr double verify_tolerance(Precision precision) {
  return std::array{1e-13, 1e-5, 2e-3}.at(static_cast<std::size_t>(precision));
}

/// No one component may be off by more than this times the tolerance times the root mean square
/// component. It catches one wrong site, which the norm of a large 16-bit field would hide.
inline constexpr double outlier_factor = 20;

/// How a field differs from its reference. A deviation that is NaN counts as infinite.
struct Comparison {
  bool passed = false;
  double tolerance = 0;
  int worst_column = 0;  ///< The next three are of this column.
  double norm = 0;
  double reference_norm = 0;
  double relative_deviation = 0;
  double max_deviation = 0;  ///< Of one complex component, in any column.
  /// Entry k is the number of components, in all columns, that are off by more than 10^-k.
  std::array<std::int64_t, 16> beyond_power_of_ten{};
};

/// Whether each column is within the tolerance of its precision of a field in double precision.
bool is_within_tolerance(const Field& result, const Field& expected);

/// Collective. `expected` holds this rank's sites in the order of Field::download().
Comparison compare(const Field& result, std::span<const std::complex<double>> expected,
                   Caller caller = Caller::current());

}  // namespace quarkline
