#include "quarkline/solve/solve.hpp"

#include "quarkline/dirac/layered_fields.hpp"
#include "quarkline/solve/batches.hpp"
#include "quarkline/solve/domain_walls.hpp"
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

/// A source on one parity is zero on the other.
Field on_all_sites(const Field& source) {
  if (source.sites() == Sites::all) return source.on(Sites::all);
  Field whole(source.lattice(), source.shape().with(Sites::all));
  Field half = whole.on(source.sites());
  assign(half, source);
  return whole;
}

Solution solve_even_odd(const Dirac& dirac, const Field& source, const Field* guess,
                        const SolveOptions& options, const Caller& caller) {
  const FieldShape shape = dirac.shape(Precision::f64, source.columns());
  const bool lacks_layers = source.layers() == 1 && shape.layers > 1;
  require_shape(source, dirac.lattice(),
                shape.with(source.sites()).with_layers(lacks_layers ? 1 : shape.layers), caller);
  const Field whole = on_all_sites(source);
  const System system(dirac, options);
  if (!lacks_layers) return solve_system(system, whole, guess, options, caller);
  if (!dirac.has_fifth_dimension())
    return solve_system(system, layered_source(dirac, whole), guess, options, caller);
  if (guess != nullptr)
    throw InputError(located("with a guess, domain walls need a five-dimensional source", caller));
  DomainWallSolution walls = solve_domain_walls(dirac, whole, options, caller);
  return {std::move(walls.quark), std::move(walls.report)};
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
