#include "quarkline/solve/system.hpp"

#include <algorithm>
#include <cmath>

#include "quarkline/solve/reliable.hpp"

namespace quarkline {
namespace {

/// CG needs a positive operator, so on any other it solves A A^+ y = b for x = A^+ y. The residual
/// of that system is the residual of A x = b.
SolveReport iterate(const LinearOperator& op, Field& x, Field b, std::span<const double> targets,
                    SolveOptions options) {
  const bool positive = op.traits().positive;
  if (options.solver == Solver::automatic)
    options.solver = positive ? Solver::cg : Solver::bicgstab;
  if (options.solver != Solver::cg || positive) return solve_reliably(op, x, b, targets, options);
  Field y(x.lattice(), x.shape());
  SolveReport report = solve_reliably(normal(adjoint(op)), y, b, targets, options);
  op.apply(x, y, Dagger::yes);
  return report;
}

/// Divides a source by A, and its targets by as much as that shrinks it. The residual will not
/// shrink in quite the same way, but a column that falls short gets another attempt.
void balance(const Dirac& dirac, Field& source, std::span<double> targets) {
  const std::vector<double> before = norms(source);
  dirac.divide_by_diagonal(source);
  for (int c = 0; const double after : norms(source)) {
    if (after > 0) targets[c] *= after / before[c];
    ++c;
  }
}

/// Updates a column's report after an attempt, given the norms of its residual and source.
void record(ColumnReport& column, const ColumnReport& attempt, double residual, double source,
            double tolerance) {
  column.iterations += attempt.iterations;
  column.true_residual = residual == 0 ? 0 : residual / source;
  column.status = attempt.status == Status::converged ? Status::stagnated : attempt.status;
  if (column.true_residual <= tolerance) column.status = Status::converged;
  if (!std::isfinite(source)) column.status = Status::not_finite;
}

}  // namespace

Field System::residual(const Field& x, const Field& b) const {
  Field r = op_(x);
  axpby(1, b, -1, r);
  return r;
}

SolveReport System::attempt(Field& x, const Field& b, std::vector<double> targets,
                            const SolveOptions& options) const {
  if (dirac_ == nullptr) return iterate(op_, x, b.copy(), targets, options);
  for (double& target : targets) target *= std::abs(dirac_->schur_scale());
  Field even = x.on(Sites::even);
  Field reduced = dirac_->reduce(b);
  LinearOperator schur = dirac_->schur();
  if (!schur.traits().positive && options.solver != Solver::cg) {
    schur = dirac_->balanced_schur();
    balance(*dirac_, reduced, targets);
  }
  SolveReport report = iterate(schur, even, std::move(reduced), targets, options);
  dirac_->reconstruct(x, b);
  return report;
}

SolveReport System::solve(Field& x, const Field& b, const SolveOptions& options) const {
  const std::vector<double> source = norms(b);
  std::vector<double> before = source;
  std::vector<double> targets = source;
  for (double& target : targets) target *= 0.95 * options.tolerance;  // Leaves room for rounding.
  std::vector<std::complex<double>> unfinished(b.columns(), 1);

  SolveOptions next = options;
  SolveReport report{.columns = std::vector<ColumnReport>(b.columns())};
  SolveReport latest = attempt(x, b, targets, next);
  while (true) {
    add_totals(report, latest);
    const Field r = residual(x, b);
    const std::vector<double> after = norms(r);
    const bool can_fall_back = next.solver == Solver::automatic && latest.solver != Solver::cg;
    bool falls_back = false;
    for (int c = 0; c < b.columns(); ++c) {
      if (unfinished[c] == 0.0) continue;
      record(report.columns[c], latest.columns[c], after[c], source[c], options.tolerance);
      const bool improving = after[c] < before[c] / 2;
      if (report.columns[c].status == Status::stagnated && (improving || can_fall_back)) {
        falls_back = falls_back || !improving;
        targets[c] = std::min(targets[c], after[c] / 4);  // So that a near miss shows progress.
      } else {
        unfinished[c] = 0;
        targets[c] = HUGE_VAL;
      }
    }
    if (std::ranges::count(unfinished, 1.0) == 0) return report;
    if (falls_back) {
      b.context().log("BiCGStab made no more progress, so CG on the normal equations takes over");
      next.solver = Solver::cg;
    }
    before = after;
    next.max_iterations = std::max(options.max_iterations - report.iterations(), 0);
    Field correction(x.lattice(), x.shape());
    latest = attempt(correction, r, targets, next);
    axpby(unfinished, correction, std::vector<std::complex<double>>(b.columns(), 1), x);
  }
}

void add_totals(SolveReport& total, const SolveReport& part) {
  total.solver = part.solver;
  total.inner_precision = part.inner_precision;
  total.reliable_updates += part.reliable_updates;
}

}  // namespace quarkline
