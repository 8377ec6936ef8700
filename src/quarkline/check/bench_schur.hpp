#pragma once

#include "quarkline/check/bench.hpp"

namespace quarkline {

/// Times the even-odd operator that a solve iterates on. `exact` is the same action on uncompressed
/// links. With `untwisted`, the value is the time over that of the same form of that operator.
BenchResult time_schur(const BenchCase& c, const Dirac& dirac, const Dirac& exact,
                       const std::optional<Dirac>& untwisted);

}  // namespace quarkline
