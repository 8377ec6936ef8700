// A clover propagator and its pion correlator: [mpirun -n 4] pion GAUGE_FILE

#include <print>
#include <ranges>

#include "quarkline/quarkline.hpp"

int main(int argc, char** argv) try {
  namespace ql = quarkline;
  if (argc != 2) throw ql::InputError("usage: pion GAUGE_FILE");
  const ql::Context context;  // The best device, and all ranks of the job.
  const auto links = ql::read_gauge(context, argv[1]);
  const auto dirac = ql::clover(links, {.mass = ql::mass_from_kappa(0.1324), .csw = 1.769});
  const auto [quark, report] = ql::solve(dirac, ql::point_source(dirac), {.tolerance = 1e-10});
  for (const auto [t, value] : std::views::enumerate(ql::pion(quark)))
    if (context.communicator().rank() == 0) std::println("{} {:g}", t, value);
  return report.converged() ? 0 : 1;
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 2;
}
