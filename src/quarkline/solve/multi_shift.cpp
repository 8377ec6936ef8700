#include "quarkline/solve/multi_shift.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "quarkline/solve/batches.hpp"
#include "quarkline/solve/deflation.hpp"
#include "quarkline/solve/far_slices.hpp"
#include "quarkline/solve/multi_shift_cg.hpp"
#include "quarkline/solve/multigrid/on_demand.hpp"
#include "quarkline/solve/shifted.hpp"
#include "quarkline/solve/stopwatch.hpp"

// A reliable update cannot keep the residuals of all shifts parallel. So multi-shift CG runs
// without any, as far as its precision reaches, and the shifts are then finished as one batch of
// ordinary solves, which share the loading of the links.

namespace quarkline {
namespace {

/// Beyond this fall of the iterated residual, rounding keeps the solutions from improving.
double reach_of(Precision precision) {
  return std::array{1e-15, 5e-7, 1e-2}.at(std::to_underlying(precision));
}

/// Approximates the solutions of some shifts, each in its own field. Returns their iterations.
std::vector<int> approach_together(const LinearOperator& op, std::span<Field> x,
                                   const Field& source, std::span<const Shift> ascending,
                                   const SolveOptions& options) {
  if (ascending.size() == 1) return {0};
  const Precision precision = options.inner_precision.value_or(Precision::f32);
  std::vector<double> values;
  std::vector<double> falls;
  for (const Shift& shift : ascending) {
    values.push_back(shift.value);
    falls.push_back(std::max(0.8 * *shift.tolerance, reach_of(precision)));
  }
  Field b = source.copy();
  if (options.deflation != nullptr) Deflation(op, *options.deflation).remove_from(b);
  // Half of the iterations are kept for shifts that a singular lowest one would hold up.
  return MultiShiftCg(op, precision, b.columns(), values)
      .run(x, b, falls, options.max_iterations / 2);
}

/// Approximates x, and returns the iterations of each column; both are indexed [shift][source].
/// Where memory is short it takes fewer sources at a time, and then fewer shifts.
std::vector<int> approach(const LinearOperator& op, Field& x, const Field& source,
                          std::span<const Shift> ascending, const SolveOptions& options) {
  const int sources = source.columns();
  const int shifts = static_cast<int>(ascending.size());
  // A shift has a solution and a direction; a source has CG's vectors and the operator's own.
  const double for_a_shift = options.inner_precision == Precision::f64 ? 2 : 1;
  const double for_a_source = 2 + 5 * for_a_shift;
  const double room = fields_that_fit(op.lattice(), op.shape());
  const int most_sources = equal_batch(sources, room / (for_a_source + shifts * for_a_shift));
  const int most_shifts = equal_batch(shifts, (room - for_a_source) / for_a_shift);

  std::vector<int> iterations(x.columns());
  for (int first = 0; first < sources; first += most_sources) {
    const int count = std::min(most_sources, sources - first);
    for (int lowest = 0; lowest < shifts; lowest += most_shifts) {
      const auto some = ascending.subspan(lowest, std::min(most_shifts, shifts - lowest));
      const auto place = [&](int s) { return (lowest + s) * sources + first; };
      std::vector<Field> parts;
      parts.reserve(some.size());
      for (int s = 0; s < std::ssize(some); ++s) parts.push_back(x.slice(place(s), count));
      for (int s = 0; const int taken :
                      approach_together(op, parts, source.slice(first, count), some, options))
        std::fill_n(iterations.begin() + place(s++), count, taken);
    }
  }
  return iterations;
}

/// Takes each column of x from where it is to its goal, in ordinary solves.
SolveReport finish(const System& system, Field& x, const Field& source, std::span<const Goal> goals,
                   const SolveOptions& options) {
  return in_batches(x.lattice(), x.shape(), options, [&](int first, int count) {
    const Field b = Field::uninitialised(x.lattice(), x.shape().with_columns(count));
    for (int c = 0; c < count; ++c) {
      Field column = b.slice(c);
      assign(column, source.slice((first + c) % source.columns()));
    }
    Field part = x.slice(first, count);
    return solve_on_all_slices(system.slice(first, count), part, b, goals.subspan(first, count),
                               options, Start::guess);
  });
}

}  // namespace

std::vector<Solution> solve_shifted(const LinearOperator& op, const Field& source,
                                    const std::vector<Shift>& shifts, const SolveOptions& options,
                                    Caller caller) {
  const Stopwatch stopwatch;
  const int sources = source.columns();
  require_shape(source, op.lattice(), op.shape(Precision::f64, sources), caller);
  if (!op.traits().positive) {
    throw InputError(located(
        "a multi-shift solve needs a positive operator, such as normal(dirac.schur())", caller));
  }
  check_options(options);
  if (asks_for_multigrid(options))
    throw InputError(located("multigrid cannot solve for several shifts", caller));
  const std::vector<double> sizes = checked_norms(source);
  if (shifts.empty()) return {};

  std::vector<int> order(shifts.size());
  std::ranges::iota(order, 0);
  for (const Shift& shift : shifts) check_shift(shift.value);
  std::ranges::stable_sort(order, {}, [&](int s) { return shifts[s].value; });
  std::vector<Shift> ascending;
  std::vector<double> column_shifts;
  std::vector<Goal> goals;
  for (const int s : order) {
    ascending.emplace_back(shifts[s].value, shifts[s].tolerance.value_or(options.tolerance));
    check_tolerance(*ascending.back().tolerance);
    column_shifts.insert(column_shifts.end(), sources, shifts[s].value);
    for (const double size : sizes) goals.push_back({size, *ascending.back().tolerance});
  }

  Field x(op.lattice(), op.shape(Precision::f64, static_cast<int>(column_shifts.size())));
  const std::vector<int> shared = approach(op, x, source, ascending, options);
  SolveOptions rest = options;
  rest.max_iterations -= std::ranges::max(shared);
  SolveReport report = finish(System(op, column_shifts), x, source, goals, rest);
  for (const auto [column, taken] : std::views::zip(report.columns, shared))
    column.iterations += taken;
  report.seconds = stopwatch.seconds();

  std::vector<Solution> solutions;
  for (int s = 0; s < std::ssize(shifts); ++s) {
    const int place = static_cast<int>(std::ranges::find(order, s) - order.begin());
    Solution& solution =
        solutions.emplace_back(Solution{x.slice(place * sources, sources), report});
    const auto first = report.columns.begin() + place * sources;
    solution.report.columns.assign(first, first + sources);
  }
  return solutions;
}

}  // namespace quarkline
