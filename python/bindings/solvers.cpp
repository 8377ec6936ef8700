#include "bindings/define.hpp"

namespace quarkline::python {
namespace {

auto solve_keywords() {
  using O = SolveOptions;
  return keywords<O>(member("tolerance", &O::tolerance), member("solver", &O::solver),
                     member("max_iterations", &O::max_iterations),
                     member("inner_precision", &O::inner_precision));
}

void warn_unless_converged(const SolveReport& report) {
  for (int c = 0; const ColumnReport& column : report.columns) {
    if (column.status != Status::converged) {
      return warn_of_failure(
          "column {} did not converge ({}): its residual is {:.3g} after {} iterations", c,
          column.status, column.true_residual, column.iterations);
    }
    ++c;
  }
}

template <class Operator>
std::pair<Field, SolveReport> solve_and_warn(const Operator& op, const Field& source,
                                             const SolveOptions& options) {
  Solution solution = solve(op, source, options, Caller{});
  warn_unless_converged(solution.report);
  return {std::move(solution.field), std::move(solution.report)};
}

}  // namespace

void bind_solvers(nb::module_& module) {
  record<ColumnReport>(module, "ColumnReport", "How the solve of one column ended.",
                       member("status", &ColumnReport::status),
                       member("true_residual", &ColumnReport::true_residual),
                       member("iterations", &ColumnReport::iterations));
  using R = SolveReport;
  record<R>(module, "SolveReport",
            "How a solve went. The residual and iterations are those of the worst column, and the\n"
            "solver and precision the last that ran.",
            member("converged", &R::converged), member("true_residual", &R::true_residual),
            member("iterations", &R::iterations), member("seconds", &R::seconds),
            member("solver", &R::solver), member("inner_precision", &R::inner_precision),
            member("reliable_updates", &R::reliable_updates), member("columns", &R::columns));

  define(module, "solve", &solve_and_warn<Dirac>, solve_keywords(), "operator"_a, "source"_a,
         "Solves M x = b for every column, and returns the solution and a report.\n\n"
         "The tolerance bounds |b - M x| / |b| in double precision. A Dirac operator is solved\n"
         "with even-odd preconditioning. A solve that fails issues a ConvergenceWarning.");
  define(module, "solve", &solve_and_warn<LinearOperator>, solve_keywords(), "operator"_a,
         "source"_a);
}

}  // namespace quarkline::python
