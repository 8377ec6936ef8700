#include "quarkline/gauge/unitarity.hpp"

#include <algorithm>

#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {

void reunitarise(GaugeField& links) { launch(links, Reunitarise{.links = links.view()}); }

double distance_from_su3(const GaugeField& links) {
  return std::ranges::max(reduce(links, DistanceFromSu3{.links = links.view()}));
}

}  // namespace quarkline
