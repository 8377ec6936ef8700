#include "quarkline/check/bench_deflation.hpp"

#include <fmt/core.h>

#include "quarkline/check/timing.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/solve/eigen/eigen.hpp"

namespace quarkline {

BenchResult time_deflation(const BenchCase& c, const GaugeField& links) {
  constexpr int count = 128;
  const LinearOperator schur = hisq(links, {.mass = 0.002}).schur();
  const Field source = gaussian_noise(links.lattice(), schur.shape(Precision::f64, c.columns), 1);
  const Eigenpairs modes = lanczos(schur, {.count = count, .precision = Precision::f32});
  const SolveReport plain = solve(schur, source).report;
  SolveReport deflated;
  const double seconds = median_seconds(
      links.context(), [&] { deflated = solve(schur, source, {.deflation = &modes}).report; }, 3);
  if (!modes.report.converged() || !plain.converged() || !deflated.converged()) return {};

  links.context().log(fmt::format(
      "{}: {} modes up to {:.3g} took {:.3g} s; a solve takes {:.3g} s and {} iterations without "
      "them, so they pay after {:.3g} solves",
      c.name, count, modes.values.back(), modes.report.seconds, plain.seconds, plain.iterations(),
      modes.report.seconds / std::max(plain.seconds - seconds, 0.0)));
  return {.value = plain.seconds / seconds,
          .seconds = seconds / c.columns,
          .iterations = deflated.iterations(),
          .correct = true};
}

}  // namespace quarkline
