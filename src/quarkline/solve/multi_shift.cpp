#include "quarkline/solve/multi_shift.hpp"

#include <algorithm>
#include <numeric>

#include "quarkline/solve/batches.hpp"
#include "quarkline/solve/deflation.hpp"
#include "quarkline/solve/multi_shift_cg.hpp"
#include "quarkline/solve/shifted.hpp"
#include "quarkline/solve/stopwatch.hpp"

// A reliable update cannot keep the residuals of all shifts parallel. So multi-shift CG runs
// without any, as far as its precision reaches, and the shifts are then finished as one batch of
// ordinary solves, which share the loading of the links.

namespace quarkline {
namespace {

/// Beyond this fall of the iterated residual, rounding keeps the solutions from improving.
double reach_of(Precision precision) {
  return std::array{1e-15, 5e-7, 1e-2}.at(static_cast<std::size_t>(precision));
}

/// Approximates x, whose columns are indexed [shift][source]. Returns each shift's iterations.
std::vector<int> approach_together(const LinearOperator& op, Field& x, const Field& source,
                                   std::span<const Shift> ascending, const SolveOptions& options) {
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
  check_solve(options, source);
  if (shifts.empty()) return {};

  std::vector<int> order(shifts.size());
  std::iota(order.begin(), order.end(), 0);
  for (const Shift& shift : shifts) check_shift(shift.value);
  std::ranges::stable_sort(order, {}, [&](int s) { return shifts[s].value; });
  std::vector<Shift> ascending;
  std::vector<double> column_shifts;
  std::vector<double> tolerances;
  for (const int s : order) {
    ascending.emplace_back(shifts[s].value, shifts[s].tolerance.value_or(options.tolerance));
    check_tolerance(*ascending.back().tolerance);
    column_shifts.insert(column_shifts.end(), sources, shifts[s].value);
    tolerances.insert(tolerances.end(), sources, *ascending.back().tolerance);
  }

  Field x(op.lattice(), op.shape(Precision::f64, static_cast<int>(column_shifts.size())));
  const std::vector<int> shared = approach_together(op, x, source, ascending, options);

  const Field b = Field::uninitialised(x.lattice(), x.shape());
  for (int first = 0; first < b.columns(); first += sources) {
    Field copy = b.slice(first, sources);
    assign(copy, source);
  }
  SolveOptions rest = options;
  rest.max_iterations -= shared[0];
  SolveReport report =
      solve_in_batches(System(op, column_shifts), x, b, tolerances, rest, Start::guess);
  report.seconds = stopwatch.seconds();

  std::vector<Solution> solutions;
  for (int s = 0; s < std::ssize(shifts); ++s) {
    const int place = static_cast<int>(std::ranges::find(order, s) - order.begin());
    Solution& solution =
        solutions.emplace_back(Solution{x.slice(place * sources, sources), report});
    const auto first = report.columns.begin() + place * sources;
    solution.report.columns.assign(first, first + sources);
    for (ColumnReport& column : solution.report.columns) column.iterations += shared[place];
  }
  return solutions;
}

}  // namespace quarkline
