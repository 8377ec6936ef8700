#pragma once

#include <span>

#include "quarkline/dirac/linear_operator.hpp"

namespace quarkline {

/// Throws InputError unless it is finite.
void check_shift(double shift);

/// A + shift. It counts as positive if A does: a negative shift must not outweigh A.
LinearOperator shifted(const LinearOperator& a, double shift);

/// A + shifts[c] on column c, for batches of just that many columns. No shifts at all give A.
LinearOperator shifted(const LinearOperator& a, std::span<const double> shifts);

}  // namespace quarkline
