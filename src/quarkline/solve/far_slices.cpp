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
/// beside its neighbours, because a symmetry can make the solution vanish on it.
std::vector<double> relative_residuals(std::span<const double> residual2,
                                       std::span<const double> solution2, double source) {
  const std::size_t slices = solution2.size();
  const double total = std::reduce(solution2.begin(), solution2.end());
  std::vector<double> result(slices);
  for (std::size_t t = 0; t < slices; ++t) {
    const double nearby = std::max({solution2[(t + slices - 1) % slices], solution2[t],
                                    solution2[(t + 1) % slices], smallest_square});
    if (residual2[t] > smallest_square)
      result[t] = std::sqrt(residual2[t] / nearby) * std::sqrt(total) / source;
  }
  return result;
}

}  // namespace

void resolve_far_slices(const System& system, Field& x, const Field& b, const SolveOptions& options,
                        SolveReport& report) {
  const std::size_t slices = b.lattice().extents()[time_direction];
  const std::vector<double> source = norms(b);
  const double tolerance = std::max(options.tolerance, rounding);
  for (int round = 0;; ++round) {
    Field r = system.residual(x, b);
    const std::vector<double> residual2 = norm2_by_time_slice(r);
    const std::vector<double> solution2 = norm2_by_time_slice(x);
    std::vector<double> wanted(residual2.size());
    double worst = 0;
    for (std::size_t c = 0; c < source.size(); ++c) {
      ColumnReport& column = report.columns[c];
      const auto of_column = [&](const std::vector<double>& all) {
        return std::span(all).subspan(c * slices, slices);
      };
      if (round > 0 && source[c] > 0) {
        column.true_residual =
            std::sqrt(std::reduce(of_column(residual2).begin(), of_column(residual2).end())) /
            source[c];
      }
      if (column.status != Status::converged) continue;
      const std::vector<double> relative =
          relative_residuals(of_column(residual2), of_column(solution2), source[c]);
      const double largest = std::ranges::max(relative);
      if (column.true_residual > options.tolerance ||
          (round == most_rounds && largest > alarming * tolerance)) {
        column.status = Status::stagnated;
      }
      worst = std::max(worst, largest);
      for (std::size_t t = 0; t < slices; ++t)
        wanted[c * slices + t] = relative[t] > tolerance ? 1 : 0;
    }
    if (worst <= (round == 0 ? alarming : 1) * tolerance || round == most_rounds) return;

    // A column that is not finite has no wanted slice, and must become zero.
    std::vector<std::complex<double>> keep(source.size());
    for (std::size_t c = 0; c < source.size(); ++c)
      keep[c] = report.columns[c].status == Status::converged ? 1 : 0;
    axpby(keep, r, std::vector<std::complex<double>>(source.size()), r);
    scale_time_slices(r, wanted);

    SolveOptions next = options;
    next.tolerance = std::max(0.1 * tolerance / worst, 1e-10);
    next.max_iterations = std::max(options.max_iterations - report.iterations(), 0);
    Field correction(x.lattice(), x.shape());
    const SolveReport extra = system.solve(correction, r, next);
    axpby(1, correction, 1, x);
    add_totals(report, extra);
    for (std::size_t c = 0; c < source.size(); ++c) {
      report.columns[c].iterations += extra.columns[c].iterations;
      if (extra.columns[c].status != Status::converged)
        report.columns[c].status = extra.columns[c].status;
    }
  }
}

}  // namespace quarkline
