#pragma once

#include "quarkline/solve/checks.hpp"
#include "quarkline/solve/system.hpp"

namespace quarkline {

/// How many columns of this shape, in double precision, the free memory of every rank has room for.
double fields_that_fit(const Lattice& lattice, const FieldShape& shape);
/// The size of the fewest equal batches of at most `most` items, and at least 1.
int equal_batch(int items, double most);
/// How many of the columns to solve for at a time.
int batch_size(const Lattice& lattice, const FieldShape& shape, const SolveOptions& options);

/// Has each batch of the shape's columns solved, and joins the reports.
SolveReport in_batches(const Lattice& lattice, const FieldShape& shape, const SolveOptions& options,
                       const std::function<SolveReport(int first, int count)>& solve_batch);

/// Solves a system on all time slices, a batch at a time.
SolveReport solve_in_batches(const System& system, Field& x, const Field& b,
                             std::span<const Goal> goals, const SolveOptions& options, Start start);

}  // namespace quarkline
