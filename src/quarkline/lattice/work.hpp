#pragma once

#include "quarkline/device/launch.hpp"
#include "quarkline/lattice/site_map.hpp"

// A kernel is a trivially copyable struct with two members:
//   select_variant(body) calls body with a type that holds its compile-time choices, and
//   operator()(variant, site) does the work of one site, and may return numbers to be summed.
// A variant names its arithmetic type as Real, and may set the constants that are read below.

namespace quarkline {

/// The sites and columns of one launch.
struct Work {
  SiteMap map;
  SiteList list;
  int first_parity = 0;
  int parities = 1;
  int columns = 1;
  int groups_per_parity = 0;
  bool independent = false;  ///< Of the launch just before it, so that the two may overlap.
  Reduction reduction;
};

/// The columns that one call of the kernel handles. The last tile may reach past the batch.
template <class Variant>
inline constexpr int tile_of = 1;
template <class Variant>
  requires requires { Variant::tile; }
inline constexpr int tile_of<Variant> = Variant::tile;

/// The most registers that a CUDA thread may use.
template <class Variant>
inline constexpr int registers_of = 255;
template <class Variant>
  requires requires { Variant::registers; }
inline constexpr int registers_of<Variant> = Variant::registers;

/// The most tiles of the same sites that share a CUDA block, and with it a first-level cache.
template <class Variant>
inline constexpr int tiles_per_block_of = 1;
template <class Variant>
  requires requires { Variant::tiles_per_block; }
inline constexpr int tiles_per_block_of<Variant> = Variant::tiles_per_block;

template <class Kernel>
inline constexpr Combine combine_of = Combine::sum;
template <class Kernel>
  requires requires { Kernel::combine; }
inline constexpr Combine combine_of<Kernel> = Kernel::combine;

/// Defined for one target by each file that includes instantiate.hpp.
template <Target, class Kernel>
struct Compiled {
  static void run(const Queue& queue, const Work& work, const Kernel& kernel);
};

}  // namespace quarkline
