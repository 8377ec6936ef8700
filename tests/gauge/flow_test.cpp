#include "quarkline/gauge/flow.hpp"

#include "gauge/host_links.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/reference/smoothing.hpp"

namespace quarkline {
namespace {

TEST(Flow, OfEachKindMatchesTheReference) {
  const reference::Links start = rough_host_links(6);
  for (const FlowKind kind : all_flow_kinds) {
    const double c1 = kind == FlowKind::wilson ? 0 : -1.0 / 12;
    expect_on_every_grid(start, flow_step(start, 0.05, c1, kind == FlowKind::zeuthen),
                         [&](auto u) { return flow(u, 0.05, {.kind = kind, .step = 0.05}); });
  }
}

TEST(Flow, IsOfThirdOrder) {
  const GaugeField links = links_on(whole_lattice(), rough_host_links(7));
  const auto with_step = [&](double step) { return flow(links, 0.08, {.step = step}); };
  const GaugeField middle = with_step(0.01);
  EXPECT_NEAR(
      relative_difference(with_step(0.02), middle) / relative_difference(middle, with_step(0.005)),
      8, 1);
}

TEST(Flow, AdaptsItsStepsToTheTolerance) {
  const reference::Links start = rough_host_links(8);
  const GaugeField links = links_on(whole_lattice(), start);
  const GaugeField exact = flow(links, 0.6, {.step = 0.005});
  EXPECT_LT(distance_from_su3(exact), 1e-14);
  for (const double tolerance : {1e-3, 1e-5}) {
    // The first step is far too long, and has to be taken again.
    GradientFlow flowing(links, {.step = 0.15, .tolerance = tolerance});
    flowing.step();
    const double first = flowing.time();
    EXPECT_LT(first, 0.05);
    flowing.advance_to(0.6);
    EXPECT_LT(relative_difference(flowing.links(), exact), tolerance);
    EXPECT_GT(relative_difference(flowing.links(), exact), tolerance / 1000);
    flowing.step();
    EXPECT_GT(flowing.time() - 0.6, 2 * first);
  }
  const GaugeField split = flow(links_on(split_lattice(), start), 0.1, {.tolerance = 1e-3});
  EXPECT_TRUE(split.download() ==
              box_of(flow(links, 0.1, {.tolerance = 1e-3}), split.lattice().geometry()));
}

TEST(Flow, MeasuresWhatTheObservablesFindOnItsLinks) {
  const GaugeField links = links_on(split_lattice(), rough_host_links(9));
  const FlowPoint last = measure_flow(links, 0.04).points.back();
  const GaugeField flowed = flow(links, 0.04);
  EXPECT_NEAR(last.plaquette.spatial, plaquette(flowed).spatial, 1e-14);
  EXPECT_NEAR(last.plaquette.temporal, plaquette(flowed).temporal, 1e-14);
  const CloverObservables clover = clover_observables(flowed);
  EXPECT_THAT(last.clover.energy_by_time_slice,
              testing::Pointwise(testing::DoubleNear(1e-13), clover.energy_by_time_slice));
  EXPECT_THAT(last.clover.charge_by_time_slice,
              testing::Pointwise(testing::DoubleNear(1e-13), clover.charge_by_time_slice));
}

TEST(Flow, LandsOnTheTimeAskedFor) {
  const GaugeField links(Lattice(alone(), {2, 2, 2, 2}));
  EXPECT_EQ(measure_flow(links, 0).points.size(), 1);
  EXPECT_EQ(measure_flow(links, 0.7, {.step = 0.01}).points.size(), 71);
  const FlowHistory history = measure_flow(links, 0.25, {.step = 0.1});
  ASSERT_EQ(history.points.size(), 4);
  EXPECT_EQ(history.points.back().t, 0.25);
  EXPECT_FALSE(history.t0() || history.w0());
}

TEST(Flow, ScalesAreInterpolatedBetweenUnevenSteps) {
  // With t^2 E = t^1.5 / 10, t0^1.5 is 3 and w0^3 is 2.
  FlowHistory history{{FlowPoint{}}};
  for (int n = 1; n < 100; ++n) {
    const double t = 0.0003 * n * n;
    history.points.push_back({.t = t, .clover = {.energy_spatial = 0.1 / std::sqrt(t)}});
  }
  EXPECT_NEAR(history.t0().value(), std::cbrt(9), 1e-7);
  EXPECT_NEAR(history.w0().value(), std::cbrt(2), 1e-6);
  EXPECT_FALSE(history.t0(0.6));
}

TEST(Flow, RefusesBadInput) {
  const GaugeField links(Lattice(test_context(), small_extents));
  EXPECT_THAT([&] { flow(links, -1); }, refuses_naming("-1"));
  EXPECT_THAT([&] { flow(links, HUGE_VAL); }, refuses_naming("inf"));
  EXPECT_THAT([&] { flow(links, 1, {.step = 0}); }, refuses_naming("step"));
  EXPECT_THAT([&] { flow(links, 1, {.step = 0.2}); }, refuses_naming("unstable"));
  EXPECT_THAT([&] { flow(links, 1, {.tolerance = 0}); }, refuses_naming("tolerance"));
}

}  // namespace
}  // namespace quarkline
