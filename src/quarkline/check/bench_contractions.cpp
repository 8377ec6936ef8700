#include "quarkline/check/bench_contractions.hpp"

#include <algorithm>

#include "quarkline/check/timing.hpp"
#include "quarkline/measure/baryons.hpp"
#include "quarkline/measure/mesons.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/solve.hpp"

namespace quarkline {
namespace {

/// The last of the channels is the pion, which `pion` computes with other kernels.
bool mesons_hold_the_pion(const Field& quark) {
  const Correlator found = mesons(quark, quark).at({15, 15, 0});
  return std::ranges::equal(found, pion(quark), [](std::complex<double> a, double b) {
    return std::abs(a - b) <= 1e-12 * b;
  });
}

}  // namespace

BenchResult time_contractions(const Dirac& dirac) {
  const Context& context = dirac.lattice().context();
  const Field source = point_source(dirac);
  const Solution solution = solve(dirac, source);
  const Field& quark = solution.field;
  if (!solution.report.converged() || !mesons_hold_the_pion(quark)) return {};

  const Projection projection{momenta_up_to(2)};
  const double seconds = median_seconds(context, [&] {
    point_source(dirac);
    mesons(quark, quark, projection);
    nucleon_matrix(quark, quark, projection);
  });
  // Complex multiply-adds at a site: terms times their cost, and the Fourier sums along x.
  constexpr double products = 48 * 64 + 3 * 1296 + 3 * (256 + 48);
  return {.value = seconds / solve(dirac, source).report.seconds,
          .seconds = seconds,
          .flops = 8 * products * static_cast<double>(volume(dirac.lattice().extents())),
          .iterations = solution.report.iterations(),
          .correct = true};
}

}  // namespace quarkline
