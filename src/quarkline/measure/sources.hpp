#pragma once

#include "quarkline/dirac/dirac.hpp"
#include "quarkline/measure/momenta.hpp"

// Each of these has one column for each colour, or each spin and colour: 3 or 12.

namespace quarkline {

/// A unit vector at one global site.
Field point_source(const Dirac& dirac, const Coordinates& site = {});

/// A unit vector at every site of a time slice.
Field wall_source(const Dirac& dirac, int time = 0);

/// The same at the sites whose x, y and z differ from the corner's by even numbers.
Field corner_wall_source(const Dirac& dirac, const Coordinates& corner = {});

/// A wall on the origin's time slice, times exp(i p (x - origin)).
Field momentum_source(const Dirac& dirac, const Momentum& momentum, const Coordinates& origin = {});

}  // namespace quarkline
