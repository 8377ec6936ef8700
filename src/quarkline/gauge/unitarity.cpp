#include "quarkline/gauge/unitarity.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {

void reunitarise(GaugeField& links) { launch(links, Reunitarise{.links = links.view()}); }

double distance_from_su3(const GaugeField& links) {
  return std::ranges::max(reduce(links, DistanceFromSu3{.links = links.view()}));
}

GaugeField su3_copy(const GaugeField& links, std::string_view algorithm) {
  const double distance = distance_from_su3(links);
  if (distance > 1e-5) {
    throw InputError(
        fmt::format("{} needs links in SU(3), but one is off by {:.2g}", algorithm, distance));
  }
  GaugeField copy = links.copy();
  if (distance > 1e-14) reunitarise(copy);
  return copy;
}

}  // namespace quarkline
