#include "quarkline/solve/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "quarkline/solve/reliable.hpp"

namespace quarkline {
namespace {

using Targets = std::vector<double>;

/// Squares of numbers outside this range leave no room in a double.
constexpr double largest_source = 1e100;

std::vector<double> norms(const Field& field) {
  std::vector<double> result = norm2(field);
  for (double& value : result) value = std::sqrt(value);
  return result;
}

void check(const SolveOptions& options, const Field& source) {
  if (!(options.tolerance > 0 && std::isfinite(options.tolerance))) {
    throw InputError(
        fmt::format("the tolerance must be finite and positive, but is {}", options.tolerance));
  }
  if (options.max_iterations < 0) throw InputError("the iteration limit cannot be negative");
  if (source.shape().kind == FieldKind::colour_matrix)
    throw InputError("a source must be a fermion field");
  for (const double size : largest_entry(source)) {
    if (size == 0 || std::isinf(size) || (size < largest_source && size > 1 / largest_source))
      continue;
    throw InputError(
        fmt::format("a source's largest entry is {:g}; rescale it to between {:g} and {:g}", size,
                    1 / largest_source, largest_source));
  }
}

/// CG needs a positive operator, so on any other it solves A A^+ y = b for x = A^+ y. The residual
/// of that system is the residual of A x = b.
SolveReport iterate(const LinearOperator& op, Field& x, Field b, const Targets& targets,
                    const SolveOptions& options) {
  if (options.solver != Solver::cg || op.traits().positive)
    return solve_reliably(op, x, b, targets, options);
  Field y(x.lattice(), x.shape());
  SolveReport report = solve_reliably(normal(adjoint(op)), y, b, targets, options);
  op.apply(x, y, Dagger::yes);
  return report;
}

/// The system that the user asked for, and the even-odd form that is iterated in its place, if any.
class System {
 public:
  System(const LinearOperator& op, const Dirac* dirac)
      : op_(op), dirac_(dirac != nullptr && dirac->reducible() ? dirac : nullptr) {}

  [[nodiscard]] const LinearOperator& op() const { return op_; }
  [[nodiscard]] LinearOperator iterated() const {
    return dirac_ != nullptr ? dirac_->schur() : op_;
  }

  SolveReport attempt(Field& x, const Field& b, Targets targets,
                      const SolveOptions& options) const {
    if (dirac_ == nullptr) return iterate(op_, x, b.copy(), targets, options);
    for (double& target : targets) target *= std::abs(dirac_->schur_scale());
    Field even = x.on(Sites::even);
    SolveReport report = iterate(dirac_->schur(), even, dirac_->reduce(b), targets, options);
    dirac_->reconstruct(x, b);
    return report;
  }

 private:
  const LinearOperator& op_;
  const Dirac* dirac_;
};

Field residual_of(const LinearOperator& op, const Field& x, const Field& b) {
  Field r = op(x);
  axpby(1, b, -1, r);
  return r;
}

void add_totals(SolveReport& total, const SolveReport& part) {
  total.solver = part.solver;
  total.inner_precision = part.inner_precision;
  total.reliable_updates += part.reliable_updates;
}

/// Attempts the system, and then again on the residual of the columns that fall short, for as long
/// as that helps or another method is left. Only the recomputed residual can declare success.
SolveReport solve_batch(const System& system, Field& x, const Field& b,
                        const SolveOptions& options) {
  SolveOptions next = options;
  if (options.solver == Solver::automatic) {
    next.solver = system.iterated().traits().positive ? Solver::cg : Solver::bicgstab;
  }
  const std::vector<double> source_norms = norms(b);
  std::vector<double> before = source_norms;
  Targets targets = source_norms;
  for (double& target : targets) target *= 0.95 * options.tolerance;  // Leaves room for rounding.

  SolveReport report{.columns = std::vector<ColumnReport>(b.columns())};
  SolveReport attempt = system.attempt(x, b, targets, next);
  while (true) {
    add_totals(report, attempt);
    const Field r = residual_of(system.op(), x, b);
    const std::vector<double> after = norms(r);
    const bool can_fall_back = options.solver == Solver::automatic && next.solver != Solver::cg;
    bool falls_back = false;
    bool goes_on = false;
    std::vector<std::complex<double>> unfinished(b.columns());
    for (int c = 0; c < b.columns(); ++c) {
      if (targets[c] == HUGE_VAL && std::isfinite(source_norms[c])) continue;
      ColumnReport& column = report.columns[c];
      const Status inner = attempt.columns[c].status;
      column.iterations += attempt.columns[c].iterations;
      column.true_residual = after[c] == 0 ? 0 : after[c] / source_norms[c];
      column.status = column.true_residual <= options.tolerance ? Status::converged
                      : inner == Status::converged              ? Status::stagnated
                                                                : inner;
      if (!std::isfinite(source_norms[c])) column.status = Status::not_finite;
      const bool improving = inner == Status::converged && after[c] < before[c] / 2;
      if (column.status == Status::stagnated && (improving || can_fall_back)) {
        unfinished[c] = 1;
        goes_on = true;
        falls_back = falls_back || !improving;
      } else {
        targets[c] = HUGE_VAL;
      }
    }
    if (!goes_on) return report;
    if (falls_back) {
      b.context().log("BiCGStab made no more progress, so CG on the normal equations takes over");
      next.solver = Solver::cg;
    }
    before = after;
    next.max_iterations = std::max(options.max_iterations - report.iterations(), 0);
    Field correction(x.lattice(), x.shape());
    attempt = system.attempt(correction, r, targets, next);
    axpby(unfinished, correction, std::vector<std::complex<double>>(b.columns(), 1), x);
  }
}

/// As many columns as fit in the free memory of every rank, in equal batches.
int batch_size(const Field& source) {
  constexpr double work_fields = 5;  // Per column, at the top of the precision ladder.
  const double column_bytes =
      static_cast<double>(volume(source.lattice().geometry().local_extents())) *
      components(source.shape().kind) * sizeof(std::complex<double>);
  const auto free_bytes = static_cast<double>(source.context().device().free_bytes());
  std::array batches{std::ceil(
      source.columns() / std::max(std::floor(free_bytes / (work_fields * column_bytes)), 1.0))};
  source.context().communicator().maximum(batches);
  return static_cast<int>(std::ceil(source.columns() / batches[0]));
}

Solution solve_system(const System& system, const Field& source, const SolveOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  check(options, source);
  Solution solution{Field(source.lattice(), source.shape())};
  const int batch = source.columns() == 1 ? 1 : batch_size(source);
  for (int first = 0; first < source.columns(); first += batch) {
    const int count = std::min(batch, source.columns() - first);
    Field x = solution.field.slice(first, count);
    const SolveReport part = solve_batch(system, x, source.slice(first, count), options);
    add_totals(solution.report, part);
    solution.report.columns.insert(solution.report.columns.end(), part.columns.begin(),
                                   part.columns.end());
  }
  source.context().progress("solve", 1);
  solution.report.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return solution;
}

}  // namespace

Solution solve(const Dirac& dirac, const Field& source, const SolveOptions& options,
               Caller caller) {
  const FieldShape shape = dirac.shape(Precision::f64, source.columns());
  require_shape(source, dirac.lattice(), shape.with(source.sites()), caller);
  if (source.sites() == Sites::all) return solve_system({dirac, &dirac}, source, options);
  const Field whole(source.lattice(), shape);
  Field half = whole.on(source.sites());
  assign(half, source);
  return solve_system({dirac, &dirac}, whole, options);
}

Solution solve(const LinearOperator& op, const Field& source, const SolveOptions& options,
               Caller caller) {
  require_shape(source, op.lattice(), op.shape(Precision::f64, source.columns()), caller);
  return solve_system({op, nullptr}, source, options);
}

}  // namespace quarkline
