#include "gauge/host_links.hpp"
#include "quarkline/gauge/fat_links.hpp"
#include "quarkline/gauge/heatbath.hpp"
#include "quarkline/gauge/observables.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/reference/smearing.hpp"

namespace quarkline {
namespace {

constexpr Coordinates extents{4, 6, 8, 8};

double mean_plaquette(double beta, int sweeps) {
  GaugeField links(Lattice(test_context(), {8, 8, 8, 8}));
  HeatbathOptions options{.beta = beta, .sweeps = sweeps, .overrelaxations = 2};
  heatbath(links, options);
  options.sweeps = 1;
  double sum = 0;
  for (options.first_sweep = sweeps; options.first_sweep < 3 * sweeps; ++options.first_sweep) {
    heatbath(links, options);
    sum += plaquette(links).mean();
  }
  EXPECT_LT(distance_from_su3(links), 1e-14);
  return sum / (2 * sweeps);
}

TEST(Heatbath, FollowsTheStrongCouplingSeries) {
  constexpr double beta = 1;
  EXPECT_NEAR(mean_plaquette(beta, 10), beta / 18 + beta * beta / 216, 1.2e-3);
}

TEST(Heatbath, GivesThePublishedPlaquetteAtBetaSix) {
  // The value is for 32^4 (hep-lat/9602007); 8^4 lies about 5e-4 above it.
  EXPECT_NEAR(mean_plaquette(6, 30), 0.59368, 2e-3);
}

TEST(Heatbath, GivesTheSameLinksOnEveryRankGridAndInAnySteps) {
  GaugeField whole = random_gauge(Lattice(alone(), extents), 1);
  heatbath(whole, {.sweeps = 3, .overrelaxations = 1, .first_sweep = 1});
  for (const Directions& partition : {Directions{}, Directions{true, true, true, true}}) {
    GaugeField links = random_gauge(Lattice(test_context({.partition = partition}), extents), 1);
    heatbath(links, {.sweeps = 1, .overrelaxations = 1, .first_sweep = 1});
    heatbath(links, {.sweeps = 2, .overrelaxations = 1, .first_sweep = 2});
    EXPECT_TRUE(links.download() == box_of(whole, links.lattice().geometry()));
    EXPECT_NEAR(plaquette(links).temporal, plaquette(whole).temporal, 1e-15);
  }
}

TEST(Heatbath, GivesTheSameLinksOnEveryRankGridWhenCalledInALoop) {
  const auto after_two_calls = [](const Context& context) {
    GaugeField links(Lattice(context, {4, 4, 4, 4}));
    for (int call = 0; call < 2; ++call) heatbath(links, {.overrelaxations = 0});
    return links;
  };
  const GaugeField links = after_two_calls(test_context());
  EXPECT_TRUE(links.download() == box_of(after_two_calls(alone()), links.lattice().geometry()));
}

TEST(Heatbath, FollowsTheStrongCouplingSeriesWhenCalledInALoop) {
  // With the same numbers in each call, the mean would keep the scatter of one field, 6e-3.
  constexpr int calls = 400;
  GaugeField links(Lattice(alone(), {4, 4, 4, 4}));
  heatbath(links, {.beta = 1, .sweeps = 5, .overrelaxations = 0, .seed = 2});
  double sum = 0;
  for (int call = 0; call < calls; ++call) {
    heatbath(links, {.beta = 1, .overrelaxations = 0, .seed = 2});
    sum += plaquette(links).mean();
  }
  EXPECT_NEAR(sum / calls, 1.0 / 18 + 1.0 / 216, 1.2e-3);
}

TEST(Heatbath, RefusesABadCoupling) {
  GaugeField links(Lattice(test_context(), extents));
  EXPECT_THAT([&] { heatbath(links, {.beta = NAN}); }, refuses_naming("beta"));
}

TEST(Fattening, GivesTheSameLinksOnEveryRankGrid) {
  const ImprovedLinks whole = hisq_links(random_gauge(Lattice(alone(), extents), 2), -0.1);
  const Lattice lattice(test_context({.partition = {true, true, true, true}}), extents);
  const ImprovedLinks split = hisq_links(random_gauge(lattice, 2), -0.1);
  EXPECT_TRUE(split.fat.download() == box_of(whole.fat, lattice.geometry()));
  EXPECT_TRUE(split.naik.download() == box_of(whole.naik, lattice.geometry()));
}

TEST(Fattening, MatchesTheReferenceWhetherOrNotTheLinksAreUnitary) {
  const reference::Links u = rough_host_links(16);
  const auto stretched = make_links(u.torus(), [&](int x, int mu) { return 1.01 * u(x, mu); });
  for (const reference::Links& start : {u, stretched}) {
    expect_on_every_grid(start, asqtad_links(start, 0.9).one_hop,
                         [](auto links) { return asqtad_links(links, 0.9).fat; });
  }
}

TEST(Fattening, GivesTheSameLinksInLittleMemory) {
  const auto fat_links = [](const Context& context) {
    return hisq_links(random_gauge(Lattice(context, extents), 2), 0).fat.download();
  };
  const std::size_t field_bytes = volume(extents) * dimensions * 9 * sizeof(std::complex<double>);
  const Context tight =
      test_context({.communicator = Communicator(), .memory = {.limit = 8 * field_bytes}});
  EXPECT_TRUE(fat_links(tight) == fat_links(alone()));
}

TEST(Fattening, KeepsTheContinuumLimitOnUnitLinks) {
  const GaugeField unit(Lattice(test_context(), extents));
  for (const ImprovedLinks& links :
       {asqtad_links(unit, 1), hisq_links(unit, 0), hisq_links(unit, -0.2)}) {
    EXPECT_NEAR(link_trace(links.fat) + 3 * link_trace(links.naik), 1, 1e-14);
  }
}

TEST(Fattening, ProjectsNearlySingularLinksToUnitaryOnes) {
  GaugeField links = random_gauge(Lattice(test_context(), extents), 3);
  const GaugeField unitary = links.copy();
  Values values = links.download();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % 3 == i / 9 % 3) values[i] *= std::pow(0.1, i / 9 % 7);
  }
  links.upload(values);
  project_to_u3(links);
  EXPECT_LT(relative_difference(links, unitary), 1e-13);
}

}  // namespace
}  // namespace quarkline
