#pragma once

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// MILC's projection to SU(3): normalises row 0, makes row 1 orthonormal to it, and sets row 2 to
/// their conjugate cross product. Zero links stay zero.
void reunitarise(GaugeField& links);

/// The largest entry of U U^+ - 1 or det U - 1 over all links that are not zero; infinite if a
/// link is not finite.
double distance_from_su3(const GaugeField& links);

/// A copy in SU(3), for an algorithm that needs that. Links within single-precision rounding are
/// reunitarised, and links further off are refused with an InputError that names the algorithm.
GaugeField su3_copy(const GaugeField& links, std::string_view algorithm);

}  // namespace quarkline
