#pragma once

#include "quarkline/lattice/lattice.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline {

/// An order of visit: the box is cut into slabs in y and z, and each slab is swept in t. A thin
/// slab keeps a site in the cache until all its neighbours have read it. An extent of 0 means no
/// cut.
struct Sweep {
  int slab_y = 0;
  int slab_z = 0;
  auto operator<=>(const Sweep&) const = default;
};

/// The thickest slabs that suit a stencil of some depth, which moves so many bytes for each site.
Sweep choose_sweep(const Lattice& lattice, int depth, int site_bytes);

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
