#include "bindings/solvers.hpp"

namespace quarkline::python {
namespace {

nb::handle convergence_warning;

template <class Operator>
std::pair<Field, SolveReport> solve_and_warn(const Operator& op, const Field& source,
                                             const SolveOptions& options) {
  Solution solution = solve(op, source, options, Caller{});
  warn_unless_converged(solution.report);
  return {std::move(solution.field), std::move(solution.report)};
}

}  // namespace

void warn_unless_converged(const SolveReport& report) {
  const auto failed = std::ranges::find_if(report.columns, [](const ColumnReport& column) {
    return column.status != Status::converged;
  });
  if (failed == report.columns.end()) return;
  const nb::gil_scoped_acquire gil;
  const nb::str message =
      nb::str("column {} did not converge ({}): its residual is {:.3g} after {} iterations")
          .format(failed - report.columns.begin(), failed->status, failed->true_residual,
                  failed->iterations);
  if (PyErr_WarnEx(convergence_warning.ptr(), message.c_str(), 1) != 0) throw nb::python_error();
}

void bind_solvers(nb::module_& module) {
  convergence_warning = PyErr_NewExceptionWithDoc("quarkline._core.ConvergenceWarning",
                                                  "An iteration did not reach its tolerance.",
                                                  PyExc_RuntimeWarning, nullptr);
  module.attr("ConvergenceWarning") = convergence_warning;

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
