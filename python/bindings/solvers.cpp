#include <ranges>

#include "bindings/define.hpp"

// A deque claims that it can be copied, even if its fields cannot.
template <>
struct nanobind::detail::is_copy_constructible<quarkline::SolutionHistory> : std::false_type {};

namespace quarkline::python {
namespace {

auto solve_keywords() {
  using O = SolveOptions;
  return keywords<O>(member("tolerance", &O::tolerance), member("solver", &O::solver),
                     member("max_iterations", &O::max_iterations),
                     member("inner_precision", &O::inner_precision), member("degree", &O::degree),
                     member("basis_size", &O::basis_size),
                     member("preconditioner", &O::preconditioner),
                     member("deflation", &O::deflation), member("multigrid", &O::multigrid));
}

void warn_unless_converged(const SolveReport& report) {
  for (const auto [c, column] : std::views::enumerate(report.columns)) {
    if (column.status != Status::converged) {
      return warn_of_failure(
          "column {} did not converge ({}): its residual is {:.3g} after {} iterations", c,
          column.status, column.true_residual, column.iterations);
    }
  }
}

std::pair<Field, SolveReport> checked(Solution solution) {
  warn_unless_converged(solution.report);
  return {std::move(solution.field), std::move(solution.report)};
}

std::tuple<Field, Field, SolveReport> solve_with_midpoint(const Dirac& dirac, const Field& source,
                                                          const SolveOptions& options) {
  auto [quark, midpoint, report] = solve_domain_walls(dirac, source, options, Caller{});
  warn_unless_converged(report);
  return {std::move(quark), std::move(midpoint), std::move(report)};
}

SolveReport solve_each_batch(const Dirac& dirac, const Field& source, const BatchUse& use,
                             const SolveOptions& options) {
  SolveReport report = solve_by_batch(dirac, source, use, options, Caller{});
  warn_unless_converged(report);
  return report;
}

auto checked(std::vector<Solution> solutions) {
  std::vector<std::pair<Field, SolveReport>> results;
  results.reserve(solutions.size());
  for (Solution& solution : solutions) results.push_back(checked(std::move(solution)));
  return results;
}

void bind_reports(nb::module_& module) {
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
}

/// A Dirac operator has overloads of its own, which use its even-odd form.
template <class Operator>
void bind_solves_of(nb::module_& module) {
  const auto once = [](const char* doc) { return std::is_same_v<Operator, Dirac> ? doc : ""; };
  define(
      module, "solve",
      [](const Operator& op, const Field& source, const SolveOptions& options) {
        return checked(solve(op, source, options, Caller{}));
      },
      solve_keywords(), "operator"_a, "source"_a,
      once("Solves M x = b for every column, and returns the solution and a report.\n\n"
           "The tolerance bounds |b - M x| / |b| in double precision. A solve that fails issues\n"
           "a ConvergenceWarning. degree is the l of BiCGStab(l). basis_size and preconditioner\n"
           "are for GCR, and deflation takes eigenpairs of cg_operator() for CG. multigrid takes\n"
           "a Multigrid, which saves a solve from making its own."));
  define(
      module, "solve_from",
      [](const Operator& op, const Field& source, const Field& guess, const SolveOptions& options) {
        return checked(solve_from(op, source, guess, options, Caller{}));
      },
      solve_keywords(), "operator"_a, "source"_a, "guess"_a, once("As solve(), from a guess."));
  define(module, "cg_operator", nb::overload_cast<const Operator&>(&cg_operator), "operator"_a,
         once("The positive operator that CG iterates on to solve with this one."));
  define(module, "inverse", nb::overload_cast<const Operator&, const SolveOptions&>(&inverse),
         solve_keywords(), "operator"_a,
         once("An operator that solves at each application, and raises Error if that fails."));
  define(
      module, "approximate_inverse",
      nb::overload_cast<const Operator&, const SolveOptions&>(&approximate_inverse),
      solve_keywords(), "operator"_a,
      once("As much of the inverse as the tolerance and iteration limit give: a preconditioner."));
}

using ShiftWithTolerance = std::pair<double, double>;

auto solve_each_shift(const LinearOperator& op, const Field& source,
                      const std::vector<std::variant<double, ShiftWithTolerance>>& given,
                      const SolveOptions& options) {
  std::vector<Shift> shifts;
  for (const auto& shift : given) {
    const auto* both = std::get_if<ShiftWithTolerance>(&shift);
    shifts.push_back(both ? Shift(both->first, both->second) : Shift(std::get<double>(shift)));
  }
  return checked(solve_shifted(op, source, shifts, options, Caller{}));
}

void bind_shifts(nb::module_& module) {
  define(module, "shifted", nb::overload_cast<const LinearOperator&, double>(&shifted), "a"_a,
         "shift"_a, "A + shift. A list has one shift for each column of a batch.");
  define(
      module, "shifted",
      [](const LinearOperator& a, const std::vector<double>& shifts) { return shifted(a, shifts); },
      "a"_a, "shift"_a);
  define(module, "solve_shifted", &solve_each_shift, solve_keywords(), "operator"_a, "source"_a,
         "shifts"_a,
         "Solves (A + shift) x = b for a positive A, and returns a solution and a report for each\n"
         "shift. A shift may be a pair of its value and a tolerance of its own.");
  define(
      module, "solve_masses",
      [](const Dirac& dirac, const Field& source, const std::vector<double>& masses,
         const SolveOptions& options) {
        return checked(solve_masses(dirac, source, masses, options, Caller{}));
      },
      solve_keywords(), "dirac"_a, "source"_a, "masses"_a,
      "Solves a staggered (2m + D) x = b, and returns a solution and a report for each mass m.");
}

void bind_history(nb::module_& module) {
  using H = SolutionHistory;
  nb::class_<H> type(module, "SolutionHistory",
                     "The latest solutions of a system that changes slowly, for solve_from().");
  type.def(nb::init<>())
      .def(nb::init<int>(), "depth"_a)
      .def("clear", &H::clear, "Forgets all solutions.")
      .def_prop_ro("size", &H::size);
  define(type, "remember", &H::remember, "solution"_a, "Keeps a copy, and forgets the oldest.");
  define(type, "guess", &H::guess, "operator"_a, "source"_a,
         "The best combination of the solutions, or zero if there are none.");
}

}  // namespace

void bind_solvers(nb::module_& module) {
  bind_reports(module);
  bind_solves_of<Dirac>(module);
  bind_solves_of<LinearOperator>(module);
  define(module, "solve_domain_walls", &solve_with_midpoint, solve_keywords(), "dirac"_a,
         "source"_a, "As solve(), but returns the quark, the midpoint field and the report.");
  define(module, "solve_by_batch", &solve_each_batch, solve_keywords(), "dirac"_a, "source"_a,
         "use"_a,
         "As solve(), but never holds the solution whole: it calls use(columns, first) for each\n"
         "batch, and returns the report.");
  bind_shifts(module);
  bind_history(module);
}

}  // namespace quarkline::python
