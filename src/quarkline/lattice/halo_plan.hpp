#pragma once

#include <vector>

#include "quarkline/comm/exchange.hpp"
#include "quarkline/lattice/halo_view.hpp"
#include "quarkline/lattice/lattice.hpp"

namespace quarkline {

/// What the messages of a halo hold.
struct HaloShape {
  int depth = 1;
  int record_bytes = 0;  ///< Of one site and column.
  int columns = 1;
  Directions directions{true, true, true, true};  ///< Those in which the stencil hops.
  bool operator==(const HaloShape&) const = default;
};

/// Throws InputError if a hop of this depth would reach past the next rank.
void require_halo_depth(const Geometry& geometry, int depth);

/// Exactly sized buffers and persistent messages for the faces of one parity: one message for each
/// direction, for the whole batch.
class HaloPlan {
 public:
  HaloPlan(const Lattice& lattice, const HaloShape& shape, Caller caller = Caller::current());

  [[nodiscard]] const HaloShape& shape() const { return shape_; }

  /// The one schedule of every transport. Each argument queues kernels: pack(HaloView) fills the
  /// outgoing faces, interior() runs while they travel, and boundary(HaloView) reads what came.
  void run(const auto& pack, const auto& interior, const auto& boundary) {
    pack(outgoing());
    exchange_.start();
    interior();
    exchange_.finish();
    boundary(incoming());
  }

 private:
  [[nodiscard]] HaloView outgoing() const;
  [[nodiscard]] HaloView incoming() const;

  HaloShape shape_;
  HaloView view_;
  std::vector<int> faces_;  // The face of each channel.
  Exchange exchange_;
};

}  // namespace quarkline
