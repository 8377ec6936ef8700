#pragma once

#include "quarkline/lattice/lattice.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline {

/// An order of visit: the box is cut into slabs in y and z, and each slab is swept in t, tile by
/// tile. A thin slab keeps a site in the last-level cache until all its neighbours have read it,
/// and a tile shares neighbours in the first level. An extent of 0 means no cut.
struct Sweep {
  int slab_y = 0;
  int slab_z = 0;
  int tile_y = 0;
  int tile_z = 1;
  int tile_t = 1;
  auto operator<=>(const Sweep&) const = default;
};

/// A good order for a stencil of some depth, which moves so many bytes for each site.
Sweep choose_sweep(const Lattice& lattice, int depth, int site_bytes, int columns);

/// The sites of each parity in a sweep's order, split by whether a stencil reaches another rank.
class Traversal {
 public:
  Traversal(const Lattice& lattice, int depth, const Sweep& sweep);

  [[nodiscard]] SiteList interior(Sites parity) const {
    return interior_.at(static_cast<int>(parity));
  }
  [[nodiscard]] SiteList boundary(Sites parity) const {
    return boundary_.at(static_cast<int>(parity));
  }

 private:
  std::array<Buffer, 2> packets_;
  std::array<SiteList, 2> interior_;
  std::array<SiteList, 2> boundary_;
};

}  // namespace quarkline
