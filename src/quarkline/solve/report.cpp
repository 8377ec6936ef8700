#include <algorithm>
#include <cmath>
#include <utility>

#include "quarkline/solve/solve.hpp"

namespace quarkline {

std::string_view name(Solver solver) {
  return std::array{"auto", "cg", "bicgstab", "bicgstab-l", "gcr", "multigrid"}.at(
      std::to_underlying(solver));
}

std::string_view name(Status status) {
  return std::array{"converged", "iteration-limit", "stagnated", "singular", "not-finite"}.at(
      std::to_underlying(status));
}

bool SolveReport::converged() const {
  return std::ranges::all_of(columns,
                             [](const ColumnReport& c) { return c.status == Status::converged; });
}

double SolveReport::true_residual() const {
  double worst = 0;
  for (const ColumnReport& column : columns) {
    if (std::isnan(column.true_residual)) return column.true_residual;
    worst = std::max(worst, column.true_residual);
  }
  return worst;
}

int SolveReport::iterations() const {
  int most = 0;
  for (const ColumnReport& column : columns) most = std::max(most, column.iterations);
  return most;
}

}  // namespace quarkline
