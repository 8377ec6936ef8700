#include "quarkline/solve/far_slices.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "quarkline/lattice/time_slices.hpp"

namespace quarkline {
namespace {

/// The work starts if a slice is off by so many tolerances, and ends when all are within one.
constexpr double alarming = 1000;
constexpr double rounding = 1e-13;
constexpr double smallest_square = 1e-280;
constexpr int most_rounds = 40;

/// For each slice of one column, its residual over its share of the source. A slice is judged
/// beside its neighbours, because a symmetry can make the solution vanish on it, or on three in a
/// row if the operator hops twice.
std::vector<double> relative_residuals(std::span<const double> residual2,
                                       std::span<const double> solution2, double source) {
  const std::size_t slices = solution2.size();
  const double total = std::reduce(solution2.begin(), solution2.end());
  std::vector<double> result(slices);
  for (std::size_t t = 0; t < slices; ++t) {
    const auto at = [&](int step) { return solution2[(t + slices + step) % slices]; };
    const double nearby =
        std::max({at(-1), at(0), at(1), std::min(at(-2), at(2)) / 100, smallest_square});
    if (residual2[t] > smallest_square)
      result[t] = std::sqrt(residual2[t] / nearby) * std::sqrt(total) / source;
  }
  return result;
}

/// The time slices of a batch that are not yet resolved.
struct Survey {
  std::vector<double> unresolved;  ///< 1 or 0, indexed [column][t].
  double worst = 0;  ///< The largest relative residual of a slice, in tolerances of its column.
};

/// Looks only at the columns that have converged.
Survey survey(const Field& r, const Field& x, std::span<const Goal> goals,
              const SolveReport& report) {
  const std::size_t slices = x.lattice().extents()[time_direction];
  const std::vector<double> residual2 = norm2_by_time_slice(r);
  const std::vector<double> solution2 = norm2_by_time_slice(x);
  Survey result{std::vector<double>(residual2.size())};
  for (std::size_t c = 0; c < goals.size(); ++c) {
    if (report.columns[c].status != Status::converged) continue;
    const auto of_column = [&](std::span<const double> all) {
      return all.subspan(c * slices, slices);
    };
    for (std::size_t i = c * slices;
         const double relative :
         relative_residuals(of_column(residual2), of_column(solution2), goals[c].source)) {
      const double excess = relative / std::max(goals[c].tolerance, rounding);
      result.unresolved[i++] = excess > 1 ? 1 : 0;
      result.worst = std::max(result.worst, excess);
    }
  }
  return result;
}

/// Adds a further solve to the report, given the norms of the residual after it.
void add_round(SolveReport& report, const SolveReport& round, std::span<const double> residual,
               std::span<const Goal> goals) {
  add_totals(report, round);
  for (std::size_t c = 0; c < goals.size(); ++c) {
    ColumnReport& column = report.columns[c];
    if (round.columns[c].iterations == 0 && round.columns[c].status == Status::converged) continue;
    column.iterations += round.columns[c].iterations;
    column.true_residual = residual[c] / goals[c].source;
    column.status =
        column.true_residual <= goals[c].tolerance ? round.columns[c].status : Status::stagnated;
  }
}

}  // namespace

SolveReport solve_on_all_slices(const System& system, Field& x, const Field& b,
                                std::span<const Goal> goals, const SolveOptions& options,
                                Start start) {
  auto [report, r] = system.solve(x, b, goals, options, start);
  Survey slices = survey(r, x, goals, report);
  if (slices.worst <= alarming) return report;

  for (int round = 0; slices.worst > 1; ++round) {
    scale_time_slices(r, slices.unresolved);
    SolveOptions next = options;
    const double fall = std::max(0.1 / slices.worst, 1e-10);
    // With no iterations left, the columns that are not resolved get a status that says so.
    next.max_iterations =
        round < most_rounds ? std::max(options.max_iterations - report.iterations(), 0) : 0;
    Field correction(x.lattice(), x.shape());
    const SolveReport extra = system.solve(correction, r, goals_for(norms(r), fall), next).report;
    axpby(1, correction, 1, x);
    Residual after = system.residual(x, b);
    r = std::move(after.field);
    add_round(report, extra, after.norms, goals);
    slices = survey(r, x, goals, report);
  }
  return report;
}

}  // namespace quarkline
