#pragma once

#include "quarkline/dirac/dirac.hpp"

namespace quarkline {

/// A unit vector at one global site for each colour, or each spin and colour: 3 or 12 columns.
Field point_source(const Dirac& dirac, const Coordinates& site = {});

}  // namespace quarkline
