#pragma once

#include "quarkline/core/inline.hpp"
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
  int layers = 1;
  int groups_per_parity = 0;
  bool independent = false;  ///< Of the launch just before it, so that the two may overlap.
  bool backward = false;     ///< A hint to visit the sites last to first, which changes no result.
  Reduction reduction;
};

/// The columns that one call of the kernel handles. The last tile may reach past the batch.
template <class Variant>
inline constexpr int tile_of = 1;
template <class Variant>
  requires requires { Variant::tile; }
inline constexpr int tile_of<Variant> = Variant::tile;

/// Whether the kernel numbers the layers of all columns in one run, as Field::flat() does, so that
/// a tile can hold several. Otherwise it is run on each layer as on each parity, and need not know.
template <class Variant>
inline constexpr bool is_flat = requires { Variant::flat; };

/// The columns that a kernel sees.
template <class Variant>
constexpr int columns_seen(const Work& work) {
  return is_flat<Variant> ? work.columns * work.layers : work.columns;
}
template <class Variant>
constexpr int layers_seen(const Work& work) {
  return is_flat<Variant> ? 1 : work.layers;
}

/// The partial results of the k-th of Count numbers that a tile returns, on one layer. Null if that
/// number belongs to a column past the batch.
template <class Variant, int Count>
QL_INLINE double* partials_of(const Work& work, int first_column, int layer, int k) {
  constexpr int per_column = Count / tile_of<Variant>;
  int column = first_column + k / per_column;
  if (is_flat<Variant> && work.layers > 1) {
    layer = column % work.layers;
    column /= work.layers;
  }
  const std::ptrdiff_t value = column * per_column + k % per_column;
  if (value >= work.reduction.values) return nullptr;
  return work.reduction.partials + value * work.reduction.groups +
         std::ptrdiff_t{layer} * work.parities * work.groups_per_parity;
}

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

/// Whether a CUDA block holds all layers of one column, with Variant::shared_bytes of shared memory
/// for each site and layer. The kernel must then meet barrier 0 just once.
template <class Variant>
inline constexpr bool shares_layers = requires { Variant::shared_bytes; };

/// The most columns that a CPU takes through all sites together: a multiple of the tile.
template <class Variant>
inline constexpr int columns_per_sweep_of = 1 << 30;
template <class Variant>
  requires requires { Variant::columns_per_sweep; }
inline constexpr int columns_per_sweep_of<Variant> = Variant::columns_per_sweep;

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
