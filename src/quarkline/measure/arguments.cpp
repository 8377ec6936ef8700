#include "quarkline/measure/arguments.hpp"

#include <fmt/format.h>

namespace quarkline {

void require_site(const Coordinates& extents, const Coordinates& site) {
  for (int mu = 0; mu < dimensions; ++mu) {
    if (site[mu] >= 0 && site[mu] < extents[mu]) continue;
    throw InputError(fmt::format("the site ({}) is outside the lattice {}", fmt::join(site, ", "),
                                 to_string(extents)));
  }
}

void require_time_slice(const Coordinates& extents, int time) {
  if (time >= 0 && time < extents[time_direction]) return;
  throw InputError(
      fmt::format("the time slice {} is outside the lattice {}", time, to_string(extents)));
}

void require_inside_boundaries(const Dirac& dirac, int time) {
  const int last = dirac.lattice().extents()[time_direction] - 1;
  if (!dirac.open_in_time() || (time != 0 && time != last)) return;
  throw InputError(fmt::format(
      "with open boundaries a source lies on a time slice from 1 to {}, not {}", last - 1, time));
}

void require_fermion(const Field& field, const Caller& caller) {
  const FieldShape& shape = field.shape();
  if (shape.kind != FieldKind::colour_matrix && shape.precision == Precision::f64 &&
      shape.sites == Sites::all && shape.layers == 1)
    return;
  throw InputError(located(
      "this needs an f64 fermion of one layer on all sites, not " + field.description(), caller));
}

void require_source_spins(const Field& field, const Caller& caller) {
  require_fermion(field, caller);
  if (!is_staggered(field) && field.columns() % 4 == 0) return;
  throw InputError(located(
      "this needs spinor columns for each of the four source spins, not " + field.description(),
      caller));
}

}  // namespace quarkline
