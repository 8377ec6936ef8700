#pragma once

#include "quarkline/lattice/lattice.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline {

/// The sites of each parity, split by whether a stencil of some depth reaches another rank from
/// them, in an order that keeps their neighbours in the cache.
class Traversal {
 public:
  /// `site_bytes` is what the stencil reads at one neighbour, for all columns.
  Traversal(const Lattice& lattice, int depth, int site_bytes);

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
