#pragma once

#include "quarkline/check/bench.hpp"

namespace quarkline {

/// Times a point source, all 256 mesons at 19 momenta and the nucleon at the same momenta. The
/// value is that time over the time of the propagator's solve.
BenchResult time_contractions(const Dirac& dirac);

}  // namespace quarkline
