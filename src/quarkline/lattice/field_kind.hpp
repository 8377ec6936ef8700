#pragma once

#include <array>
#include <cstdint>

namespace quarkline {

/// What a field holds at each site.
enum class FieldKind : std::uint8_t {
  colour_vector,  ///< A staggered fermion.
  spinor,         ///< A Wilson fermion: four spins of three colours, colour fastest.
  colour_matrix,  ///< Row by row, and only in double precision.
};

/// Complex numbers at each site.
constexpr int components(FieldKind kind) {
  return std::array{3, 12, 9}.at(static_cast<std::size_t>(kind));
}

}  // namespace quarkline
