#pragma once

#include "quarkline/lattice/dense_matrix.hpp"
#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// Makes the last `count` columns of a single- or double-precision basis orthonormal, to each other
/// and to those before, which already are. Noise takes the place of any that depend on the others.
/// Returns R, such that the old columns are the new basis times R.
DenseMatrix orthonormalise(Field& basis, int count, Caller caller = Caller::current());

}  // namespace quarkline
