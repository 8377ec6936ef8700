#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <string_view>

namespace quarkline {

inline constexpr int dimensions = 4;
inline constexpr int time_direction = 3;

/// A site or a set of extents, in the order x, y, z, t.
using Coordinates = std::array<int, dimensions>;

/// One flag for each of x, y, z, t.
using Directions = std::array<bool, dimensions>;

/// The factor that a fermion takes when it hops forward across each boundary.
using BoundaryPhases = std::array<std::complex<double>, dimensions>;
inline constexpr BoundaryPhases antiperiodic_in_time{1.0, 1.0, 1.0, -1.0};
/// A zero for time means open boundaries: no hop touches the first or the last time slice.
inline constexpr BoundaryPhases open_in_time{1.0, 1.0, 1.0, 0.0};
constexpr bool is_open(const BoundaryPhases& boundary) { return boundary[time_direction] == 0.0; }

/// Storage precision. Arithmetic is in double for f64 and in single for the others.
enum class Precision : std::uint8_t { f64, f32, f16 };
inline constexpr std::array all_precisions{Precision::f64, Precision::f32, Precision::f16};

constexpr int bytes_per_real(Precision precision) { return 8 >> static_cast<int>(precision); }

/// The sites that a field covers. A site is even if x + y + z + t is.
enum class Sites : std::uint8_t { even, odd, all };

enum class Dagger : std::uint8_t { no, yes };

constexpr Sites opposite(Sites parity) { return parity == Sites::even ? Sites::odd : Sites::even; }
constexpr Dagger opposite(Dagger dagger) { return dagger == Dagger::no ? Dagger::yes : Dagger::no; }

constexpr std::string_view name(Precision precision) {
  return std::array{"f64", "f32", "f16"}.at(static_cast<std::size_t>(precision));
}
constexpr std::string_view name(Sites sites) {
  return std::array{"even", "odd", "all"}.at(static_cast<std::size_t>(sites));
}

}  // namespace quarkline
