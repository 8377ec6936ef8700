#pragma once

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// U_mu(x - distance mu): the link that ends at x, for links that span a positive distance.
GaugeField links_behind(const GaugeField& links, int distance);

}  // namespace quarkline
