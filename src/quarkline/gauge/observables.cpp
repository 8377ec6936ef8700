#include "quarkline/gauge/observables.hpp"

#include <numbers>
#include <numeric>

#include "quarkline/gauge/flow_point.hpp"
#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/loop_kernels.hpp"
#include "quarkline/lattice/border.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

double traces_per_direction(const Lattice& lattice) {
  return 3 * static_cast<double>(volume(lattice.extents()));
}

template <class Reader>
Plaquette plaquette_of(const Border& border, const Reader& links) {
  const auto sums = reduce({border.grown(), Sites::all},
                           PlaquetteSums<Reader>{.links = links, .own_box = border.own_box()});
  const double count = 3 * traces_per_direction(border.grown());
  return {.spatial = sums[0] / count, .temporal = sums[1] / count};
}

template <class Reader>
Field strength_of(const Border& border, const Reader& links) {
  const Field strength =
      Field::uninitialised(border.grown(), GaugeField::links.with_columns(planes));
  launch(strength, FieldStrength<Reader>{.links = links, .strength = strength.view()});
  return border.crop(strength);
}

CloverObservables observables_of(const Field& strength, Trace trace) {
  const SliceSums densities(strength, 3);
  launch(strength.slice(0),
         CloverDensities{{}, strength.view(), densities.view(), trace == Trace::removed});
  const std::vector<double> sums = densities.read();

  const auto sites = static_cast<double>(volume(strength.lattice().extents()));
  const int slices = strength.lattice().extents()[time_direction];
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

}  // namespace

Plaquette plaquette(const GaugeField& links) {
  Border border(links.lattice());
  const Field u = border.extend(links);
  return plaquette_of(border, AnyLinks{u.view()});
}

double link_trace(const GaugeField& links) {
  const auto sums = reduce(links, LinkTrace{.links = links.view()});
  return std::accumulate(sums.begin(), sums.end(), 0.0) /
         (dimensions * traces_per_direction(links.lattice()));
}

Field field_strength(const GaugeField& links) {
  Border border(links.lattice());
  const Field u = border.extend(links);
  return strength_of(border, AnyLinks{u.view()});
}

CloverObservables clover_observables(const GaugeField& links, Trace trace) {
  return observables_of(field_strength(links), trace);
}

FlowPoint flow_point(double time, const Border& border, const Field& links) {
  const Su3Links rows{links.view()};
  return {time, plaquette_of(border, rows),
          observables_of(strength_of(border, rows), Trace::removed)};
}

}  // namespace quarkline
