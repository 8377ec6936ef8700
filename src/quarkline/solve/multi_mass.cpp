#include <algorithm>
#include <ranges>

#include "quarkline/solve/checks.hpp"
#include "quarkline/solve/eigen/spectrum.hpp"
#include "quarkline/solve/multi_shift.hpp"
#include "quarkline/solve/residual.hpp"
#include "quarkline/solve/shifted.hpp"

namespace quarkline {

// x = M^+ y with M M^+ y = b. Every M M^+ = 4m^2 - D^2 is a shift of the same operator, and keeps
// the parities apart.
std::vector<Solution> solve_masses(const Dirac& dirac, const Field& source,
                                   const std::vector<double>& masses, const SolveOptions& options,
                                   Caller caller) {
  if (!dirac.is_staggered())
    throw InputError(located("only staggered masses can be solved for together", caller));
  require_shape(source, dirac.lattice(),
                dirac.shape(Precision::f64, source.columns()).with(source.sites()), caller);
  const Field b = on_all_sites(source);
  const double diagonal = dirac.schur_scale();
  std::vector<Shift> shifts;
  shifts.reserve(masses.size());
  for (const double mass : masses)
    shifts.emplace_back(4 * mass * mass - diagonal * diagonal, 0.95 * options.tolerance);

  const bool even = std::ranges::count(largest_entry(b.on(Sites::odd)), 0.0) == source.columns();
  if (!even && options.deflation != nullptr && options.deflation->vectors.sites() == Sites::even) {
    throw InputError(
        located("modes on even sites deflate several masses only for a source on even sites; solve "
                "for one mass at a time",
                caller));
  }
  std::vector<Solution> solutions =
      even ? solve_shifted(dirac.schur(), b.on(Sites::even), shifts, options)
           : solve_shifted(normal(dirac), b, shifts, options);

  const std::vector<double> sizes = norms(b);
  for (std::size_t i = 0; i < masses.size(); ++i) {
    const LinearOperator m = shifted(dirac, 2 * masses[i] - diagonal);
    const Field y(b.lattice(), b.shape());
    Field part = y.on(solutions[i].field.sites());
    assign(part, solutions[i].field);
    solutions[i].field = m(y, Dagger::yes);
    const Residual r = residual_of(m, solutions[i].field, b);
    for (const auto [column, residual, size] :
         std::views::zip(solutions[i].report.columns, r.norms, sizes)) {
      column.true_residual = residual == 0 ? 0 : residual / size;
      if (column.status == Status::converged && !(column.true_residual <= options.tolerance))
        column.status = Status::stagnated;
    }
  }
  return solutions;
}

}  // namespace quarkline
