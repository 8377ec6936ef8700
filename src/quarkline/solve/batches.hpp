#pragma once

#include "quarkline/solve/system.hpp"

namespace quarkline {

/// Each throws InputError for what no solver can take.
void require_range(std::string_view what, int value, int most, int least = 1);
void check_tolerance(double tolerance);
void check_options(const SolveOptions& options);
void check_solve(const SolveOptions& options, const Field& source);

/// As many columns as fit in the free memory of every rank, in equal batches.
int batch_size(const Lattice& lattice, const FieldShape& shape, const SolveOptions& options);
/// Appends the report of the next batch.
void add_columns(SolveReport& total, const SolveReport& batch);

/// Solves a system and resolves its far time slices, as many columns at a time as fit in the
/// memory.
SolveReport solve_in_batches(const System& system, Field& x, const Field& b,
                             std::span<const double> tolerances, const SolveOptions& options,
                             Start start);

}  // namespace quarkline
