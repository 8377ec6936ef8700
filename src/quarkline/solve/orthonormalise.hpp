#pragma once

#include "quarkline/lattice/dense_matrix.hpp"
#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// Gaussian noise, which under open boundaries vanishes on the first and the last time slice.
Field basis_noise(const Lattice& lattice, const FieldShape& shape, std::uint64_t seed,
                  bool open_in_time);

/// Makes the last `count` columns of a single- or double-precision basis orthonormal, to each other
/// and to those before, which already are. Noise takes the place of any that depend on the others.
/// Returns R, such that the old columns are the new basis times R.
DenseMatrix orthonormalise(Field& basis, int count, bool open_in_time = false,
                           Caller caller = Caller::current());

}  // namespace quarkline
