#pragma once

#include "quarkline/lattice/lattice.hpp"
#include "quarkline/measure/correlators.hpp"
#include "quarkline/measure/momenta.hpp"

namespace quarkline {

/// What a contraction leaves on the device: complex numbers indexed [t][z][y][x][value].
class SiteValues {
 public:
  SiteValues(const Lattice& lattice, int count);

  [[nodiscard]] std::byte* data() const { return values_.data(); }

  /// The sums over all ranks, indexed [value][momentum][t]. They are taken one axis at a time, so
  /// the full array is read once, however many momenta there are.
  [[nodiscard]] CorrelatorArray project(const Projection& projection) const;

 private:
  Lattice lattice_;
  int count_;
  Buffer values_;
};

}  // namespace quarkline
