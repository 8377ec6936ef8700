#include "quarkline/solve/solve.hpp"

#include "quarkline/solve/batches.hpp"
#include "quarkline/solve/stopwatch.hpp"

namespace quarkline {
namespace {

Solution solve_system(const System& system, const Field& source, const Field* guess,
                      const SolveOptions& options, const Caller& caller) {
  const Stopwatch stopwatch;
  check_solve(options, source);
  Solution solution{Field(source.lattice(), source.shape())};
  if (guess != nullptr) assign(solution.field, *guess, caller);
  solution.report = solve_in_batches(system, solution.field, source,
                                     std::vector(source.columns(), options.tolerance), options,
                                     guess != nullptr ? Start::guess : Start::zero);
  solution.report.seconds = stopwatch.seconds();
  return solution;
}

Solution solve_even_odd(const Dirac& dirac, const Field& source, const Field* guess,
                        const SolveOptions& options, const Caller& caller) {
  const FieldShape shape = dirac.shape(Precision::f64, source.columns());
  require_shape(source, dirac.lattice(), shape.with(source.sites()), caller);
  const System system(dirac, options);
  if (source.sites() == Sites::all) return solve_system(system, source, guess, options, caller);
  const Field whole(source.lattice(), shape);
  Field half = whole.on(source.sites());
  assign(half, source);
  return solve_system(system, whole, guess, options, caller);
}

Solution solve_as_it_is(const LinearOperator& op, const Field& source, const Field* guess,
                        const SolveOptions& options, const Caller& caller) {
  require_shape(source, op.lattice(), op.shape(Precision::f64, source.columns()), caller);
  return solve_system(System(op), source, guess, options, caller);
}

}  // namespace

Solution solve(const Dirac& dirac, const Field& source, const SolveOptions& options,
               Caller caller) {
  return solve_even_odd(dirac, source, nullptr, options, caller);
}

Solution solve(const LinearOperator& op, const Field& source, const SolveOptions& options,
               Caller caller) {
  return solve_as_it_is(op, source, nullptr, options, caller);
}

Solution solve_from(const Dirac& dirac, const Field& source, const Field& guess,
                    const SolveOptions& options, Caller caller) {
  return solve_even_odd(dirac, source, &guess, options, caller);
}

Solution solve_from(const LinearOperator& op, const Field& source, const Field& guess,
                    const SolveOptions& options, Caller caller) {
  return solve_as_it_is(op, source, &guess, options, caller);
}

}  // namespace quarkline
