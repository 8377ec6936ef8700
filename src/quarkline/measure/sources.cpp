#include "quarkline/measure/sources.hpp"

#include <fmt/format.h>

#include "quarkline/lattice/launch.hpp"
#include "quarkline/measure/measure_kernels.hpp"

namespace quarkline {

Field point_source(const Dirac& dirac, const Coordinates& site) {
  const Coordinates& extents = dirac.lattice().extents();
  for (int mu = 0; mu < dimensions; ++mu) {
    if (site[mu] >= 0 && site[mu] < extents[mu]) continue;
    throw InputError(fmt::format("the site ({}) is outside the lattice {}", fmt::join(site, ", "),
                                 to_string(extents)));
  }
  const FieldKind kind = dirac.traits().kind;
  Field source =
      Field::uninitialised(dirac.lattice(), dirac.shape(Precision::f64, components(kind)));
  launch(source, FillPointSource{kind, source.view(), site});
  return source;
}

}  // namespace quarkline
