#pragma once

#include "quarkline/dirac/link_view.hpp"
#include "quarkline/dirac/packed_field.hpp"
#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// What multiplies the links in a hop.
struct LinkFactors {
  BoundaryPhases boundary;
  double spatial = 1;
  double temporal = 1;
};

/// An operator's snapshot of one set of links, in every precision.
class PackedLinks {
 public:
  PackedLinks() = default;
  /// A compressed Wilson or Naik link is `size` times a unitary matrix. Otherwise `size` is unused.
  PackedLinks(const GaugeField& links, LinkRole role, LinkFormat format, const LinkFactors& factors,
              double size = 1);

  /// What a decoded link has to be multiplied by.
  [[nodiscard]] double unit() const { return unit_; }
  [[nodiscard]] LinkView view(Precision precision) const {
    return {packed_(precision).view(), twists_};
  }
  [[nodiscard]] int site_bytes(Precision precision) const {
    return packed_(precision).site_bytes();
  }

 private:
  double unit_ = 0;
  std::array<BoundaryTwist, dimensions> twists_;
  ByPrecision<PackedField> packed_;
};

}  // namespace quarkline
