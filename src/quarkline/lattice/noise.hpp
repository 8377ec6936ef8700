#pragma once

#include <cstdint>

#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// Real and imaginary parts of unit variance, which depend on the seed, column and global site
/// alone.
Field gaussian_noise(const Lattice& lattice, const FieldShape& shape, std::uint64_t seed);

}  // namespace quarkline
