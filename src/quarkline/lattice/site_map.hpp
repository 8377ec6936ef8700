#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "quarkline/core/inline.hpp"
#include "quarkline/core/types.hpp"

namespace quarkline {

/// Divides numbers below 2^31 by a fixed divisor, with a multiplication and a shift.
struct Divisor {
  std::uint32_t multiplier = 0;
  std::uint32_t shift = 0;
};

constexpr Divisor divisor(int by) {
  const auto denominator = static_cast<std::uint64_t>(by);
  const auto shift = static_cast<std::uint32_t>(std::bit_width(denominator - 1));
  const std::uint64_t numerator = std::uint64_t{1} << (31 + shift);
  return {static_cast<std::uint32_t>((numerator + denominator - 1) / denominator), shift};
}

QL_INLINE std::uint32_t quotient(std::uint32_t n, const Divisor& by) {
#ifdef __CUDA_ARCH__
  return __umulhi(2 * n, by.multiplier) >> by.shift;
#else
  return static_cast<std::uint32_t>(std::uint64_t{n} * by.multiplier >> (31 + by.shift));
#endif
}

/// How a kernel finds the coordinates and neighbours of a site from its index within its parity.
struct SiteMap {
  Coordinates extents{};  ///< Of this rank's box.
  Coordinates origin{};
  Coordinates global_extents{};

  // On a GPU the index is half the lexicographic one, and neighbours are computed.
  Coordinates strides{};
  std::array<Divisor, 3> divisors{};  ///< By X/2, Y and Z.

  // On a CPU, an orbit of 8 or 16 sites under translations by half the box has consecutive
  // indices. The translations commute and square to one, so a step takes member m of an orbit to
  // member m XOR k of another, and one table entry holds both that orbit and k.
  static constexpr int max_orbit = 16;
  struct Orbit {
    std::array<std::uint32_t, 16> steps;  ///< Indexed by step_slot().
  };
  int orbit_bits = 0;
  std::array<const Orbit*, 2> orbits{};  ///< Of each parity.
  std::array<const Coordinates*, 2> first_members{};
  std::array<std::array<std::int32_t, max_orbit>, dimensions> translations{};
};

/// For distances of 1, -1, 3 and -3.
constexpr int step_slot(int mu, int distance) {
  return (distance * distance > 1 ? 8 : 0) + 2 * mu + (distance < 0 ? 1 : 0);
}

/// Sites of one parity in the order of a visit, as packets of consecutive indices.
struct SiteList {
  const std::uint32_t* packets =
      nullptr;  ///< The first index of each; null for all sites in order.
  int sites = 0;
};
inline constexpr int gpu_packet_sites = 4;

/// The sites from `lower` up to but not including `upper`, in local coordinates.
struct Box {
  Coordinates lower{};
  Coordinates upper{};
};

/// Where a field's records are.
struct FieldView {
  std::byte* data = nullptr;
  std::size_t parity_bytes = 0;  ///< 0 if the field is on one parity.
  std::size_t column_bytes = 0;
  std::size_t layer_bytes = 0;
  /// A hint for the hop: this pass is too long for the cache to keep the field until its next use.
  bool streaming = false;
};

}  // namespace quarkline
