#include "quarkline/check/bench_multigrid.hpp"

#include "quarkline/check/timing.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/multigrid/multigrid.hpp"
#include "quarkline/solve/solve.hpp"

namespace quarkline {

BenchResult time_multigrid(const BenchCase& c, const GaugeField& links) {
  const auto light = [&] { return clover(links, {.mass = mass_from_kappa(0.1348), .csw = 1.769}); };
  const auto time = [&](const auto& work) { return median_seconds(links.context(), work, 3); };
  SolveReport report;
  double seconds = 0;
  if (c.task == BenchTask::multigrid_propagator) {
    seconds = time([&] {
      const Dirac dirac = light();
      report = solve(dirac, point_source(dirac), {.solver = Solver::multigrid}).report;
    });
  } else {
    const Dirac dirac = light();
    const Field source = gaussian_noise(links.lattice(), dirac.shape(Precision::f64, c.columns), 1);
    Multigrid multigrid(dirac);
    const auto run = [&] { report = solve(dirac, source, {.multigrid = &multigrid}).report; };
    seconds = c.task == BenchTask::multigrid_solve ? time(run) / c.columns
                                                   : time([&] { multigrid = Multigrid(dirac); });
    run();
  }
  if (!report.converged() || report.solver != Solver::multigrid) return {};
  return {.seconds = seconds, .iterations = report.iterations(), .correct = true};
}

}  // namespace quarkline
