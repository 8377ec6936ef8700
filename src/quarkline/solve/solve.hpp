#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "quarkline/dirac/dirac.hpp"

namespace quarkline {

enum class Solver : std::uint8_t {
  automatic,  ///< CG for a positive operator; otherwise BiCGStab, then CG if that fails.
  cg,         ///< On the normal equations, unless the operator is positive.
  bicgstab,
};

enum class Status : std::uint8_t {
  converged,
  iteration_limit,
  stagnated,   ///< The residual stopped falling: the tolerance is out of this solver's reach.
  singular,    ///< The iteration diverged or broke down in double precision.
  not_finite,  ///< The source holds a NaN or an infinity.
};

std::string_view name(Solver solver);
std::string_view name(Status status);

struct SolveOptions {
  double tolerance = 1e-10;  ///< On |b - M x| / |b| in double precision, for every column.
  Solver solver = Solver::automatic;
  int max_iterations = 100000;
  /// The precision of the iterations. By default it starts low and climbs when it has to.
  std::optional<Precision> inner_precision;
};

struct ColumnReport {
  Status status = Status::converged;
  double true_residual = 0;  ///< Recomputed from the solution that is returned.
  int iterations = 0;
};

struct SolveReport {
  std::vector<ColumnReport> columns;
  Solver solver = Solver::automatic;           ///< The last that ran.
  Precision inner_precision = Precision::f64;  ///< The last that ran.
  int reliable_updates = 0;
  double seconds = 0;

  [[nodiscard]] bool converged() const;
  /// Of the worst column.
  [[nodiscard]] double true_residual() const;
  /// Of the column that took the most.
  [[nodiscard]] int iterations() const;
};

struct Solution {
  Field field;
  SolveReport report;
};

/// Solves M x = b for every column of a double-precision source, with even-odd preconditioning.
/// A source on one parity is zero on the other. A solve that fails says so in its report.
/// Time slices on which the solution is tiny, as for a heavy quark, are resolved too.
[[nodiscard]] Solution solve(const Dirac& dirac, const Field& source,
                             const SolveOptions& options = {}, Caller caller = Caller::current());

/// The same for any operator, such as a Schur complement.
[[nodiscard]] Solution solve(const LinearOperator& op, const Field& source,
                             const SolveOptions& options = {}, Caller caller = Caller::current());

}  // namespace quarkline
