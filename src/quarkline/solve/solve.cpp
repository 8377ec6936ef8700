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
  check_options(options);
  const std::vector<Goal> goals = goals_for(checked_norms(source), options.tolerance);
  Solution solution{Field(source.lattice(), source.shape())};
  if (guess != nullptr) assign(solution.field, *guess, caller);
  solution.report = solve_in_batches(system, solution.field, source, goals, options,
                                     guess != nullptr ? Start::guess : Start::zero);
  solution.report.seconds = stopwatch.seconds();
  return solution;
}

/// On all sites, and for a doublet in both flavours. That of domain walls may still have one layer.
Field whole_source(const Dirac& dirac, const Field& source, const Caller& caller) {
  const FieldShape shape = dirac.shape(Precision::f64, source.columns());
  const bool lacks_layers = source.layers() == 1 && shape.layers > 1;
  require_shape(source, dirac.lattice(),
                shape.with(source.sites()).with_layers(lacks_layers ? 1 : shape.layers), caller);
  Field whole = on_all_sites(source);
  if (lacks_layers && !dirac.has_fifth_dimension()) return layered_source(dirac, whole);
  return whole;
}

Solution solve_whole(const System& system, const Dirac& dirac, const Field& whole,
                     const Field* guess, const SolveOptions& options, const Caller& caller) {
  if (whole.layers() == dirac.traits().layers)
    return solve_system(system, whole, guess, options, caller);
  if (guess != nullptr)
    throw InputError(located("with a guess, domain walls need a five-dimensional source", caller));
  DomainWallSolution walls = solve_domain_walls(dirac, whole, options, caller);
  return {std::move(walls.quark), std::move(walls.report)};
}

Solution solve_even_odd(const Dirac& dirac, const Field& source, const Field* guess,
                        const SolveOptions& options, const Caller& caller) {
  const Field whole = whole_source(dirac, source, caller);
  return solve_whole(System(dirac, options), dirac, whole, guess, options, caller);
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

SolveReport solve_by_batch(const Dirac& dirac, const Field& source, const BatchUse& use,
                           const SolveOptions& options, Caller caller) {
  if (!use) throw InputError(located("this needs a function that takes the batches", caller));
  const Field whole = whole_source(dirac, source, caller);
  check_options(options);
  const System system(dirac, options);
  const FieldShape shape = dirac.shape(Precision::f64, whole.columns());
  return in_batches(dirac.lattice(), shape, options, [&](int first, int count) {
    Solution part = solve_whole(system, dirac, whole.slice(first, count), nullptr, options, caller);
    use(std::move(part.field), first);
    return part.report;
  });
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
