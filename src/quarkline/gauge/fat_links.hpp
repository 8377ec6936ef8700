#pragma once

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// The one-hop and three-hop links of an improved staggered action, without staggered signs.
struct ImprovedLinks {
  GaugeField fat;
  GaugeField naik;
  double naik_coefficient = 0;  ///< Each three-hop link is this times a unitary matrix.
};

ImprovedLinks asqtad_links(const GaugeField& links, double u0);
ImprovedLinks hisq_links(const GaugeField& links, double naik_epsilon);

/// Replaces each link V by the unitary factor V (V^+ V)^(-1/2), however close to singular V is.
void project_to_u3(GaugeField& links);

}  // namespace quarkline
