#include "quarkline/gauge/gauge_fixing.hpp"

#include "gauge/host_links.hpp"
#include "quarkline/gauge/heatbath.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/reference/smoothing.hpp"

namespace quarkline {
namespace {

TEST(GaugeFixing, RemovesTheDivergenceByTheTransformationThatItReturns) {
  for (const Gauge gauge : {Gauge::landau, Gauge::coulomb}) {
    const reference::Links start = rough_host_links(13);
    const auto [links, g, report] = fix_gauge(links_on(whole_lattice(), start), {.gauge = gauge});
    EXPECT_TRUE(report.converged);
    EXPECT_LT(distance_from_su3(links), 1e-14);
    const reference::Links u = gauge_transformed(start, host_matrices(g));
    EXPECT_LT(difference_from(links, u), 1e-15);

    const int count = gauge == Gauge::landau ? 4 : 3;
    double theta = 0;
    double functional = 0;
    for (int x = 0; x < u.torus().volume(); ++x) {
      reference::ColourMatrix divergence;
      for (int mu = 0; mu < count; ++mu) {
        divergence += u(x, mu) - u(u.torus().neighbour(x, {mu, -1}), mu);
        functional += trace(u(x, mu)).real() / (3 * count * u.torus().volume());
      }
      theta += std::pow(norm(traceless_antihermitian(divergence)), 2) / (3 * u.torus().volume());
    }
    EXPECT_LT(theta, 1e-14);
    EXPECT_NEAR(report.theta / theta, 1, 1e-5);
    EXPECT_NEAR(report.functional, functional, 1e-13);
  }
}

TEST(GaugeFixing, IsFasterWithOverrelaxation) {
  GaugeField links(Lattice(alone(), {4, 4, 4, 8}));
  heatbath(links, {.sweeps = 10, .overrelaxations = 0});
  EXPECT_LT(fix_gauge(links).report.iterations,
            fix_gauge(links, {.overrelaxation = 1}).report.iterations);
}

TEST(GaugeFixing, TakesTheSameStepsOnEveryRankGridAndSaysWhenItIsNotDone) {
  const reference::Links start = with_open_time(rough_host_links(15));
  const FixedGauge whole = fix_gauge(links_on(whole_lattice(), start), {.max_iterations = 3});
  const GaugeField links = links_on(split_lattice(), start);
  const FixedGauge split = fix_gauge(links, {.max_iterations = 3});
  EXPECT_FALSE(split.report.converged);
  EXPECT_EQ(split.report.iterations, 3);
  EXPECT_NEAR(split.report.theta, whole.report.theta, 1e-13);
  EXPECT_TRUE(split.links.download() == box_of(whole.links, links.lattice().geometry()));
  EXPECT_TRUE(split.links.download() == gauge_transform(links, split.transformation).download());
}

TEST(GaugeFixing, RefusesBadInput) {
  const GaugeField links(Lattice(test_context(), small_extents));
  EXPECT_THAT([&] { return fix_gauge(links, {.tolerance = 0}); }, refuses_naming("tolerance"));
  EXPECT_THAT([&] { return fix_gauge(links, {.overrelaxation = 2}); }, refuses_naming("overrelax"));
  EXPECT_THAT([&] { gauge_transform(links, links); }, refuses_naming("cannot combine"));
}

}  // namespace
}  // namespace quarkline
