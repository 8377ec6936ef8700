#pragma once

#include "quarkline/lattice/dense_matrix.hpp"
#include "quarkline/lattice/field.hpp"

// A fermion field as a tall matrix of columns. The fields of one call differ only in their numbers
// of columns, and the arithmetic is that of their precision. All columns of a few sites are worked
// on together, so each comes from memory about once.

namespace quarkline {

/// X^+ Y, summed over all ranks in a fixed order.
DenseMatrix inner_products(const Field& x, const Field& y, Caller caller = Caller::current());

/// X C
Field combinations(const Field& x, const DenseMatrix& c, Caller caller = Caller::current());

/// Y += X C, where X and Y share no column.
void add_combinations(Field& y, const Field& x, const DenseMatrix& c,
                      Caller caller = Caller::current());

/// Overwrites the first columns of X with X C, using little other memory.
void rotate(Field& x, const DenseMatrix& c, Caller caller = Caller::current());

}  // namespace quarkline
