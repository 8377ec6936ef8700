#include "quarkline/gauge/observables.hpp"

#include <numeric>

#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/loop_kernels.hpp"
#include "quarkline/lattice/border.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

double traces_per_direction(const GaugeField& links) {
  return 3 * static_cast<double>(volume(links.lattice().extents()));
}

}  // namespace

Plaquette plaquette(const GaugeField& links) {
  Border border(links.lattice());
  const Field u = border.extend(links);
  const auto sums = reduce({border.grown(), Sites::all},
                           PlaquetteSums{.links = u.view(), .own_box = border.own_box()});
  const double count = 3 * traces_per_direction(links);
  return {.spatial = sums[0] / count, .temporal = sums[1] / count};
}

double link_trace(const GaugeField& links) {
  const auto sums = reduce(links, LinkTrace{.links = links.view()});
  return std::accumulate(sums.begin(), sums.end(), 0.0) /
         (dimensions * traces_per_direction(links));
}

Field field_strength(const GaugeField& links) {
  Border border(links.lattice());
  const Field u = border.extend(links);
  const Field strength = Field::uninitialised(border.grown(), links.shape().with_columns(planes));
  launch(strength, FieldStrength{.links = u.view(), .strength = strength.view()});
  return border.crop(strength);
}

}  // namespace quarkline
