#pragma once

#include <optional>

#include "quarkline/dirac/dirac.hpp"
#include "quarkline/dirac/link_format.hpp"
#include "quarkline/gauge/fattening.hpp"

namespace quarkline {

/// The stages of HISQ smearing, on a grown lattice with their borders filled. Links carry the
/// staggered signs and boundary phases, so the weights of the 3-link and 7-link staples have the
/// opposite of their usual sign.
struct HisqStages {
  Field thin;
  Fattening first_level;
  Field unprojected;
  Field projected;
  Fattening second_level;
};

/// The smearing of one gauge field, which its operators and their force share.
class HisqLinks {
 public:
  /// The border must outlive this.
  HisqLinks(Border& border, const GaugeField& links, const BoundaryPhases& boundary);

  [[nodiscard]] const HisqStages& stages() const& { return stages_; }
  [[nodiscard]] HisqStages stages() && { return std::move(stages_); }
  /// To rounding, what hisq() gives for the same links and boundary.
  [[nodiscard]] Dirac dirac(double mass, double naik_epsilon, LinkFormat format);

 private:
  Border* border_;
  HisqStages stages_;
  std::optional<ImprovedLinks> improved_;  ///< Without staggered signs or a Naik epsilon.
};

/// The operator of links that hold their boundary phases, but no staggered signs. There may be no
/// three-hop links; compressed ones are `naik_size` times a unitary matrix.
Dirac staggered_operator(double mass, const GaugeField& fat, const GaugeField* naik,
                         double naik_size, LinkFormat format);

}  // namespace quarkline
