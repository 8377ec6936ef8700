#include "quarkline/solve/system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "quarkline/solve/multigrid/on_demand.hpp"
#include "quarkline/solve/reliable.hpp"
#include "quarkline/solve/shifted.hpp"

namespace quarkline {
namespace {

using Weights = std::vector<std::complex<double>>;

Solver solver_for(const LinearOperator& op, const SolveOptions& options) {
  if (options.solver != Solver::automatic) return options.solver;
  if (options.preconditioner) return Solver::gcr;
  const bool suits_cg = op.traits().positive || op.traits().needs_normal_equations;
  return suits_cg || options.deflation != nullptr ? Solver::cg : Solver::bicgstab;
}

/// CG needs a positive operator, so on any other it solves A A^+ y = b for x = A^+ y. The residual
/// of that system is the residual of A x = b.
SolveReport iterate(const LinearOperator& op, Field& x, Field b, std::span<const double> targets,
                    SolveOptions options, const GivesWay& gives_way,
                    std::span<const double> shifts = {}) {
  options.solver = solver_for(op, options);
  if (options.solver != Solver::cg || op.traits().positive)
    return solve_reliably(op, x, b, targets, options, shifts, gives_way);
  Field y(x.lattice(), x.shape());
  SolveReport report = solve_reliably(cg_operator(op), y, b, targets, options, {}, gives_way);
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

bool has_fall_back(Solver asked_for, Solver ran) {
  return ran == Solver::multigrid || (asked_for == Solver::automatic && ran != Solver::cg);
}

bool multigrid_stalled(const SolveReport& attempt, int column) {
  return attempt.solver == Solver::multigrid && attempt.columns[column].status == Status::stagnated;
}

/// The options for the next method, after one that made no more progress.
SolveOptions fall_back(const Context& context, SolveOptions options) {
  if (options.solver == Solver::multigrid) {
    context.log("multigrid has stalled, so a Krylov solver takes over");
    return without_multigrid(options);
  }
  context.log(fmt::format("{} made no more progress, so CG on the normal equations takes over",
                          options.preconditioner ? "GCR" : "BiCGStab"));
  options.solver = Solver::cg;
  return options;
}

}  // namespace

LinearOperator cg_operator(const LinearOperator& op) {
  return op.traits().positive ? op : normal(adjoint(op));
}

LinearOperator cg_operator(const Dirac& dirac) {
  if (!dirac.reducible()) return cg_operator(LinearOperator(dirac));
  return cg_operator(dirac.has_fifth_dimension() ? dirac.balanced_schur() : dirac.schur());
}

System::System(const Dirac& dirac, const SolveOptions& options) : op_(dirac) {
  const bool on_all_sites =
      options.preconditioner && options.preconditioner->traits().sites == Sites::all;
  if (dirac.reducible() && !on_all_sites) dirac_ = dirac;
  if (asks_for_multigrid(options) || may_turn_to_multigrid(dirac, options))
    multigrid_ = std::make_shared<MultigridOnDemand>(dirac, options);
}

System System::slice(int first_column, int count) const {
  if (shifts_.empty()) return *this;
  return System(op_, {shifts_.begin() + first_column, shifts_.begin() + first_column + count});
}

Field System::residual(const Field& x, const Field& b) const {
  Field r = shifted(op_, shifts_)(x);
  axpby(1, b, -1, r);
  return r;
}

SolveReport System::attempt(Field& x, const Field& b, std::vector<double> targets,
                            const SolveOptions& options, const GivesWay& gives_way) const {
  if (!dirac_) return iterate(op_, x, b.copy(), targets, options, gives_way, shifts_);
  for (double& target : targets) target *= std::abs(dirac_->schur_scale());
  Field even = x.on(Sites::even);
  Field reduced = dirac_->reduce(b);
  LinearOperator schur = dirac_->schur();
  const bool balanced_on_right = dirac_->has_fifth_dimension() && !options.preconditioner;
  if (balanced_on_right) {
    schur = dirac_->balanced_schur();
  } else if (!schur.traits().positive && solver_for(schur, options) != Solver::cg &&
             !options.preconditioner) {
    schur = dirac_->balanced_schur();
    balance(*dirac_, reduced, targets);
  }
  SolveReport report = iterate(schur, even, std::move(reduced), targets, options, gives_way);
  if (balanced_on_right) dirac_->divide_by_diagonal(even);
  dirac_->reconstruct(x, b);
  return report;
}

SolveReport System::attempt_from_guess(Field& x, const Field& b, const std::vector<double>& targets,
                                       const SolveOptions& options,
                                       const GivesWay& gives_way) const {
  Field r = residual(x, b);
  const std::vector<double> source = norms(b);
  Weights kept;
  Weights dropped;
  for (int c = 0; const double norm : norms(r)) {
    kept.emplace_back(norm < source[c++] ? 1 : 0);
    dropped.push_back(1.0 - kept.back());
  }
  axpby(dropped, b, kept, r);
  Field correction(x.lattice(), x.shape());
  SolveReport report = attempt(correction, r, targets, options, gives_way);
  axpby(Weights(b.columns(), 1), correction, kept, x);
  return report;
}

SolveOptions System::first_method(const SolveOptions& options) const {
  if (!asks_for_multigrid(options)) return options;
  if (!multigrid_)
    throw InputError("multigrid solves only with a Dirac operator itself, on all sites");
  return multigrid_->with_cycle(options);
}

SolveReport System::solve(Field& x, const Field& b, std::span<const double> tolerances,
                          const SolveOptions& options, Start start) const {
  const std::vector<double> source = norms(b);
  std::vector<double> before = source;
  std::vector<double> targets = source;
  for (int c = 0; c < b.columns(); ++c) targets[c] *= 0.95 * tolerances[c];  // Room for rounding.
  Weights unfinished(b.columns(), 1);

  bool turns_to_multigrid = false;
  const GivesWay gives_way = [&](const Outlook& outlook) {
    return turns_to_multigrid = multigrid_ && multigrid_->pays(outlook);
  };
  SolveOptions next = first_method(options);
  SolveReport report{.columns = std::vector<ColumnReport>(b.columns())};
  SolveReport latest = start == Start::zero ? attempt(x, b, targets, next, gives_way)
                                            : attempt_from_guess(x, b, targets, next, gives_way);
  while (true) {
    add_totals(report, latest);
    const Field r = residual(x, b);
    const std::vector<double> after = norms(r);
    const bool can_fall_back = turns_to_multigrid || has_fall_back(next.solver, latest.solver);
    bool falls_back = false;
    for (int c = 0; c < b.columns(); ++c) {
      if (unfinished[c] == 0.0) continue;
      record(report.columns[c], latest.columns[c], after[c], source[c], tolerances[c]);
      const bool improving = after[c] < before[c] / 2 && !multigrid_stalled(latest, c);
      if (report.columns[c].status == Status::stagnated && (improving || can_fall_back)) {
        falls_back = falls_back || !improving;
        targets[c] = std::min(targets[c], after[c] / 4);  // So that a near miss shows progress.
      } else {
        unfinished[c] = 0;
        targets[c] = HUGE_VAL;
      }
    }
    if (std::ranges::count(unfinished, 1.0) == 0) return report;
    if (std::exchange(turns_to_multigrid, false)) {
      b.context().log("the solve is slow enough for multigrid to pay, so that takes over");
      next = multigrid_->with_cycle(next);
    } else if (falls_back) {
      next = fall_back(b.context(), next);
    }
    before = after;
    next.max_iterations = std::max(options.max_iterations - report.iterations(), 0);
    Field correction(x.lattice(), x.shape());
    latest = attempt(correction, r, targets, next);
    axpby(unfinished, correction, Weights(b.columns(), 1), x);
  }
}

void add_totals(SolveReport& total, const SolveReport& part) {
  total.solver = part.solver;
  total.inner_precision = part.inner_precision;
  total.reliable_updates += part.reliable_updates;
}

}  // namespace quarkline
