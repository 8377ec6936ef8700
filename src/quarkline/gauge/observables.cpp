#include "quarkline/gauge/observables.hpp"

#include <numbers>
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
                           PlaquetteSums{.links = {u.view()}, .own_box = border.own_box()});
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
  launch(strength, FieldStrength{.links = {u.view()}, .strength = strength.view()});
  return border.crop(strength);
}

CloverObservables clover_observables(const GaugeField& links, Trace trace) {
  const Field strength = field_strength(links);
  const SliceSums densities(links, 3);
  launch(links.slice(0),
         CloverDensities{{}, strength.view(), densities.view(), trace == Trace::removed});
  const std::vector<double> sums = densities.read();

  const auto sites = static_cast<double>(volume(links.lattice().extents()));
  const int slices = links.lattice().extents()[time_direction];
  CloverObservables result;
  for (int t = 0; t < slices; ++t) {
    const double spatial = sums[t] / sites;
    const double temporal = sums[slices + t] / sites;
    const double charge = sums[2 * slices + t] / (4 * std::numbers::pi * std::numbers::pi);
    result.energy_spatial += spatial;
    result.energy_temporal += temporal;
    result.topological_charge += charge;
    result.energy_by_time_slice.push_back(slices * (spatial + temporal));
    result.charge_by_time_slice.push_back(charge);
  }
  return result;
}

}  // namespace quarkline
