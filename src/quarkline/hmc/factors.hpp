#pragma once

#include "quarkline/hmc/pseudofermion.hpp"

namespace quarkline::hmc {

/// The same quarks with their defaults filled in and a level for each factor. Throws InputError if
/// they cannot be simulated with so many levels.
SeaQuarks checked(SeaQuarks quarks, int level_count);
/// The same for all options.
HmcOptions checked(HmcOptions options);

/// One for each pseudofermion that checked quarks have on a level. The operator K is their own less
/// `mass_shift`, so that staggered flavours can share it.
std::vector<Determinant> determinants_on(int level, const SeaQuarks& quarks, double mass_shift = 0);

}  // namespace quarkline::hmc
