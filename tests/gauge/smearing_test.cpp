#include "quarkline/gauge/smearing.hpp"

#include "gauge/host_links.hpp"
#include "quarkline/gauge/gauge_fixing.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/reference/smoothing.hpp"

namespace quarkline {
namespace {

class Smearing : public testing::TestWithParam<int> {
 public:
  const reference::Links start = rough_host_links(1);
  const int count = GetParam();
  const Directions directions = count == 3 ? spatial_directions : all_directions;
};
INSTANTIATE_TEST_SUITE_P(Directions, Smearing, testing::Values(3, 4));

TEST_P(Smearing, ApeMatchesTheReference) {
  expect_on_every_grid(start, ape_step(ape_step(start, 0.6, count), 0.6, count), [&](auto u) {
    return ape_smear(u, {.alpha = 0.6, .steps = 2, .directions = directions});
  });
}

TEST_P(Smearing, HypMatchesTheReference) {
  expect_on_every_grid(start, hyp_step(start, 0.75, 0.6, 0.3, count),
                       [&](auto u) { return hyp_smear(u, {.directions = directions}); });
}

TEST_P(Smearing, StoutMatchesTheReference) {
  // The larger rho needs the exponential's halvings.
  for (const auto& [rho, epsilon] : {std::pair{0.6, 1.0}, std::pair{0.06, -0.25}}) {
    const StoutOptions options{.rho = rho, .directions = directions, .epsilon = epsilon};
    expect_on_every_grid(start, stout_step(start, rho, epsilon, count),
                         [&](auto u) { return stout_smear(u, options); });
  }
}

using Smear = GaugeField (*)(const GaugeField&);
const std::array<Smear, 4> every_smearing{
    [](const GaugeField& u) { return ape_smear(u); },
    [](const GaugeField& u) { return ape_smear(u, {.projection = Su3Projection::largest_trace}); },
    [](const GaugeField& u) { return hyp_smear(u); },
    [](const GaugeField& u) { return stout_smear(u, {.steps = 2, .epsilon = 0}); }};

TEST(EverySmearing, IsGaugeCovariantAndLeavesItsInputAlone) {
  const GaugeField links = links_on(Lattice(test_context(), small_extents), rough_host_links(2));
  const Values before = links.download();
  const Field g = random_gauge(links.lattice(), 3).slice(0);
  for (const Smear smear : every_smearing) {
    const GaugeField smeared = smear(links);
    EXPECT_LT(distance_from_su3(smeared), 1e-14);
    EXPECT_LT(relative_difference(smear(gauge_transform(links, g)), gauge_transform(smeared, g)),
              1e-13);
  }
  EXPECT_FALSE(ape_smear(links, {.steps = 0}).overlaps(links));
  ape_smear(links, {.directions = spatial_directions});
  EXPECT_TRUE(links.download() == before);
}

TEST(EverySmearing, KeepsAnOpenBoundaryOpen) {
  const GaugeField links = links_on(whole_lattice(), with_open_time(rough_host_links(4)));
  for (const Smear smear : every_smearing) {
    EXPECT_NEAR(norm2(smear(links))[time_direction], norm2(links)[time_direction], 1e-10);
  }
}

TEST(Projection, ToTheLargestTraceIsStationaryAndBeatsThePolarOne) {
  const reference::Links u = rough_host_links(5);
  const GaugeField links = links_on(whole_lattice(), u);
  const Field v = matrices_on(links.lattice(), dimensions, [&](int x, int mu) {
    reference::ColourMatrix sum = 6.0 * u(x, mu);
    for (const reference::Step nu : reference::all_steps) {
      if (nu.mu != mu) sum += u.path(x, {nu, {mu, 1}, -nu});
    }
    return sum;
  });
  const GaugeField best = ape_smear(links, {.projection = Su3Projection::largest_trace});
  EXPECT_GT(dot(v, best)[0].real(), dot(v, ape_smear(links))[0].real());

  const auto ours = host_matrices(best);
  const auto sums = host_matrices(v);
  double steepest = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    steepest = std::max(steepest, norm(traceless_antihermitian(ours[i] * adjoint(sums[i]))));
  }
  EXPECT_LT(steepest, 1e-13);
}

TEST(EverySmearing, RefusesBadInput) {
  GaugeField links(Lattice(test_context(), small_extents));
  EXPECT_THAT([&] { ape_smear(links, {.alpha = 2.5}); }, refuses_naming("alpha", "2.5"));
  EXPECT_THAT([&] { hyp_smear(links, {.alpha3 = NAN}); }, refuses_naming("alpha3"));
  EXPECT_THAT([&] { stout_smear(links, {.steps = -1}); }, refuses_naming("steps"));
  EXPECT_THAT([&] { ape_smear(links, {.directions = {true}}); }, refuses_naming("two directions"));
  axpby(0, links.copy(), -1, links);
  EXPECT_THAT([&] { stout_smear(links); }, refuses_naming("stout", "SU(3)"));
}

}  // namespace
}  // namespace quarkline
