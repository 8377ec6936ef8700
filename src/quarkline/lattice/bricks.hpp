#pragma once

#include "quarkline/algebra/storage.hpp"
#include "quarkline/lattice/work.hpp"

// How a GPU runs kernels that follow paths. These read each link many times, from sites of both
// parities, and are bound by the caches. So the sites of a block form a small four-dimensional
// brick, consecutive blocks form a larger one, and those sweep a slab of z-planes in t.

namespace quarkline {

struct BrickShape {
  int sites = 128;  ///< Of a block; a multiple of 32.
  int columns = 1;  ///< The most in a block.
  int cluster = 1;  ///< Consecutive blocks that are to run side by side.
  int slab = 8;
};

/// The base of double-precision kernels that run in bricks, on all sites of one or both parities.
template <int Registers = 168, BrickShape Shape = BrickShape{}>
struct InBricks {
  struct Variant : F64 {
    static constexpr int registers = Registers;
    static constexpr BrickShape bricks = Shape;
  };

  template <class Body>
  static void select_variant(const Body& body) {
    body(Variant{});
  }
};

/// The order of a visit. A position is a number in a mixed radix, and each of its digits moves
/// along one axis, or changes the parity.
struct BrickOrder {
  static constexpr int parity_bit = 30;
  struct Digit {
    Divisor radix;
    /// The digit's stride, less what the digit before has counted for it.
    std::uint32_t weight = 0;
  };
  std::array<Digit, 13> digits{};

  BrickOrder(const Work& work, const BrickShape& shape);

  /// The site's index, with its parity in `parity_bit`.
  [[nodiscard]] QL_INLINE std::uint32_t site_at(std::uint32_t position) const {
    std::uint32_t site = 0;
    QL_UNROLL
    for (const Digit& digit : digits) {
      site += position * digit.weight;
      position = quotient(position, digit.radix);
    }
    return site;
  }
};

}  // namespace quarkline
