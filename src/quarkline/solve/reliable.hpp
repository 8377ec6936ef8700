#pragma once

#include <functional>
#include <span>

#include "quarkline/solve/solve.hpp"

namespace quarkline {

/// The storage in which iterations are fastest.
Precision cheapest_precision(const Context& context);

/// What is left of a solve, summed over its columns, if it goes on at its rate so far.
struct Outlook {
  double iterations = 0;
  double decades = 0;  ///< Tenfold falls of the residual.
  int columns = 0;
};
/// Asked at each update. If it says yes, the columns that are left end as stagnated.
using GivesWay = std::function<bool(const Outlook&)>;

/// Solves A x = b with the options' Krylov method, in low precision with reliable updates:
/// whenever the iterated residual has fallen tenfold, the true one, in double, takes its place.
///
/// A column ends when the norm of its residual is at most its target. It then leaves the batch.
/// x comes in as zero, and b is left in any order. The report's residuals are absolute.
/// With shifts, column c has the operator A + shifts[c].
SolveReport solve_reliably(const LinearOperator& op, Field& x, Field& b,
                           std::span<const double> targets, const SolveOptions& options,
                           std::span<const double> shifts = {}, const GivesWay& gives_way = {});

}  // namespace quarkline
