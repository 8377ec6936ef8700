#include "quarkline/solve/system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "quarkline/solve/checks.hpp"
#include "quarkline/solve/iterated_form.hpp"
#include "quarkline/solve/multigrid/on_demand.hpp"
#include "quarkline/solve/shifted.hpp"

namespace quarkline {
namespace {

using Weights = std::vector<std::complex<double>>;

/// Updates a column's report after an attempt, given the norm of its residual.
void record(ColumnReport& column, const ColumnReport& attempt, double residual, const Goal& goal) {
  column.iterations += attempt.iterations;
  column.true_residual = residual == 0 ? 0 : residual / goal.source;
  column.status = attempt.status == Status::converged ? Status::stagnated : attempt.status;
  if (column.true_residual <= goal.tolerance) column.status = Status::converged;
  if (!std::isfinite(goal.source)) column.status = Status::not_finite;
}

bool has_fall_back(Solver asked_for, Solver ran) {
  return ran == Solver::multigrid || (asked_for == Solver::automatic && ran != Solver::cg);
}

bool multigrid_stalled(const SolveReport& attempt, int column) {
  return attempt.solver == Solver::multigrid && attempt.columns[column].status == Status::stagnated;
}

/// The options for the next method, after one that made no more progress.
SolveOptions fall_back(const Context& context, SolveOptions options, Solver ran) {
  if (options.solver == Solver::multigrid) {
    context.log("multigrid has stalled, so a Krylov solver takes over");
    options.basis_size.reset();
    return without_multigrid(options);
  }
  context.log(fmt::format("{} made no more progress, so CG on the normal equations takes over",
                          ran == Solver::gcr ? "GCR" : "BiCGStab"));
  options.solver = Solver::cg;
  return options;
}

}  // namespace

std::vector<Goal> goals_for(std::span<const double> source_norms, double tolerance) {
  std::vector<Goal> goals;
  for (const double norm : source_norms) goals.push_back({norm, tolerance});
  return goals;
}

System::System(const Dirac& dirac, const SolveOptions& options) : op_(dirac) {
  const bool on_all_sites =
      options.preconditioner && options.preconditioner->traits().sites == Sites::all;
  if (dirac.reducible() && !on_all_sites) dirac_ = dirac;
  const bool is_free = chosen_solver(options) == Solver::automatic;
  if (asks_for_multigrid(options) || (is_free && may_turn_to_multigrid(dirac, options)))
    multigrid_ = std::make_shared<MultigridOnDemand>(dirac, options);
}

System System::slice(int first_column, int count) const {
  if (shifts_.empty()) return *this;
  return System(op_, {shifts_.begin() + first_column, shifts_.begin() + first_column + count});
}

Residual System::residual(const Field& x, const Field& b) const {
  return residual_of(shifted(op_, shifts_), x, b);
}

SolveReport System::attempt(Field& x, const Field& b, std::vector<double> targets,
                            const SolveOptions& options, const GivesWay& gives_way) const {
  if (dirac_) return iterate_even_odd(*dirac_, x, b, std::move(targets), options, gives_way);
  return iterate(op_, x, b.copy(), targets, options, gives_way, shifts_);
}

SolveReport System::attempt_from_guess(Field& x, const Field& b, std::span<const Goal> goals,
                                       const std::vector<double>& targets,
                                       const SolveOptions& options,
                                       const GivesWay& gives_way) const {
  auto [r, of_guess] = residual(x, b);
  Weights kept;
  Weights dropped;
  for (const auto [norm, goal] : std::views::zip(of_guess, goals)) {
    kept.emplace_back(norm < goal.source ? 1 : 0);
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

System::Outcome System::solve(Field& x, const Field& b, std::span<const Goal> goals,
                              const SolveOptions& options, Start start) const {
  std::vector<double> before;
  std::vector<double> targets;
  for (const auto& [source, tolerance] : goals) {
    before.push_back(source);
    targets.push_back(0.95 * tolerance * source);  // Room for rounding.
  }
  Weights unfinished(b.columns(), 1);

  bool turns_to_multigrid = false;
  const GivesWay gives_way = [&](const Outlook& outlook) {
    return turns_to_multigrid = multigrid_ && multigrid_->pays(outlook);
  };
  SolveOptions next = first_method(options);
  SolveReport report{.columns = std::vector<ColumnReport>(b.columns())};
  SolveReport latest = start == Start::zero
                           ? attempt(x, b, targets, next, gives_way)
                           : attempt_from_guess(x, b, goals, targets, next, gives_way);
  while (true) {
    add_totals(report, latest);
    auto [r, after] = residual(x, b);
    const bool can_fall_back = turns_to_multigrid || has_fall_back(next.solver, latest.solver);
    bool falls_back = false;
    for (int c = 0; c < b.columns(); ++c) {
      if (unfinished[c] == 0.0) continue;
      record(report.columns[c], latest.columns[c], after[c], goals[c]);
      const bool improving = after[c] < before[c] / 2 && !multigrid_stalled(latest, c);
      if (report.columns[c].status == Status::stagnated && (improving || can_fall_back)) {
        falls_back = falls_back || !improving;
        targets[c] = std::min(targets[c], after[c] / 4);  // So that a near miss shows progress.
      } else {
        unfinished[c] = 0;
        targets[c] = HUGE_VAL;
      }
    }
    if (!std::ranges::contains(unfinished, 1.0)) return {std::move(report), std::move(r)};
    if (std::exchange(turns_to_multigrid, false)) {
      b.context().log("the solve is slow enough for multigrid to pay, so that takes over");
      next = multigrid_->with_cycle(next);
    } else if (falls_back) {
      next = fall_back(b.context(), next, latest.solver);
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
