#include "quarkline/measure/sources.hpp"

#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/profile.hpp"

namespace quarkline {
namespace {

Profile wall_through(const Dirac& dirac, const Coordinates& site) {
  require_site(dirac.lattice().extents(), site);
  require_inside_boundaries(dirac, site[time_direction]);
  return Profile(dirac.lattice()).only_at(time_direction, site[time_direction]);
}

}  // namespace

Field point_source(const Dirac& dirac, const Coordinates& site) {
  Profile profile = wall_through(dirac, site);
  for (int mu = 0; mu < time_direction; ++mu) profile.only_at(mu, site[mu]);
  return profile.unit_columns(dirac.traits().kind);
}

Field wall_source(const Dirac& dirac, int time) {
  require_time_slice(dirac.lattice().extents(), time);
  return wall_through(dirac, {0, 0, 0, time}).unit_columns(dirac.traits().kind);
}

Field corner_wall_source(const Dirac& dirac, const Coordinates& corner) {
  Profile profile = wall_through(dirac, corner);
  for (int mu = 0; mu < time_direction; ++mu)
    profile.times(mu, [&](int x) { return (x - corner[mu]) % 2 == 0 ? 1 : 0; });
  return profile.unit_columns(dirac.traits().kind);
}

Field momentum_source(const Dirac& dirac, const Momentum& momentum, const Coordinates& origin) {
  return wall_through(dirac, origin).with_wave(momentum, origin).unit_columns(dirac.traits().kind);
}

}  // namespace quarkline
