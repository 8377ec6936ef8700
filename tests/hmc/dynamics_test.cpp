// Approximations, forces and integrators.

#include "quarkline/force/momenta.hpp"
#include "quarkline/gauge/heatbath.hpp"
#include "quarkline/hmc/factors.hpp"
#include "quarkline/hmc/phase_space.hpp"
#include "support/fields.hpp"

namespace quarkline {
namespace {

TEST(Remez, RipplesEquallyWithinItsError) {
  for (const double power : {-0.75, -0.5, -0.125, 0.25}) {
    const Rational r = rational_power(power, 1e-4, 90, 1e-9);
    EXPECT_LE(r.error, 1e-9);
    // By Chebyshev's theorem, 2n + 2 alternating extremes make it the best of its degree.
    std::size_t extremes = 0;
    double sign = 0;
    for (int i = 0; i <= 4000; ++i) {
      const double x = 1e-4 * std::pow(9e5, 0.5 - 0.5 * std::cos(i * M_PI / 4000));
      const double error = (r(x) / std::pow(x, power) - 1) / r.error;
      ASSERT_LT(std::abs(error), 1.001) << power << ' ' << x;
      if (std::abs(error) < 0.98 || error * sign > 0) continue;
      sign = error;
      ++extremes;
    }
    EXPECT_EQ(extremes, 2 * r.shifts.size() + 2) << power;
  }
  EXPECT_THAT([] { rational_power(1, 1, 2); }, refuses_naming("power"));
  EXPECT_THAT([] { rational_power(0.5, 0, 2); }, refuses_naming("range"));
}

GaugeField warm_links(const Context& context, const Coordinates& extents = {2, 4, 2, 4}) {
  GaugeField links{Lattice(context, extents)};
  heatbath(links, {.beta = 6, .sweeps = 3});
  return links;
}

HmcOptions tight(std::vector<SeaQuarks> quarks, std::vector<IntegratorLevel> levels = {{}, {}}) {
  return {.gauge = {5.6, wilson_weights},
          .quarks = std::move(quarks),
          .levels = std::move(levels),
          .trajectory_length = 0.2,
          .tolerance = 1e-13,
          .force_tolerance = 1e-12};
}

const ActionChoice heavy_clover{.action = Action::clover, .mass = 1, .csw = 1.3};
const BoundaryPhases twisted_boundary{std::polar(1.0, 0.7), 1, std::polar(1.0, -2.0), -1};

const std::vector<SeaQuarks> wilson_types{
    {"wilson", {.mass = 0.5, .boundary = twisted_boundary}},
    {"clover", heavy_clover, 2, {0.8, 3}, {0, 0, 1}},
    {"twisted", {.action = Action::twisted, .mass = 0.2, .mu = 0.6}},
    {.name = "stout",
     .quark = {.action = Action::twisted_clover, .mass = 0.5, .csw = 1, .mu = 0.4},
     .stout_steps = 2,
     .stout_rho = 0.13},
    {.name = "single",
     .quark = heavy_clover,
     .flavours = 1,
     .hasenbusch = {2},
     .spectrum = {{1, 90}}},
};
const std::vector<SeaQuarks> hisq_types{
    {"light", {.action = Action::hisq, .mass = 0.4}, 2, {0.7}},
    {"strange", {.action = Action::hisq, .mass = 0.6}, 4},
    {"charm", {.action = Action::hisq, .mass = 0.9, .naik_epsilon = -0.3}, 1},
};

/// Along dU/dt = P U, each action must fall as fast as its force raises the kinetic energy.
void expect_forces_match_actions(const GaugeField& links, const std::vector<SeaQuarks>& quarks) {
  constexpr double step = 3e-6;
  const Field direction = gaussian_momenta(links.lattice(), 5);
  hmc::SolverCost cost;
  hmc::Dice dice(1, 1);
  for (const auto& term : make_terms(links.lattice(), hmc::checked(tight(quarks)), cost)) {
    term->draw(links, dice);
    double slope = 0;
    for (const double time : {step, -step}) {
      GaugeField moved = links.copy();
      move_links(moved, direction, time);
      slope += term->action(moved) / (2 * time);
    }
    double power = 0;
    for (const auto part : dot(direction, term->force(links))) power += part.real();
    EXPECT_NEAR(-slope / power, 1, 2e-6) << term->name() << " on level " << term->level();
  }
}

TEST(Forces, OfWilsonTypesMatchTheirActions) {
  expect_forces_match_actions(warm_links(test_context(), {2, 4, 6, 4}), wilson_types);
}

TEST(Forces, OfHisqMatchTheirActions) {
  expect_forces_match_actions(warm_links(test_context()), hisq_types);
}

TEST(Forces, AreTheSameOnAnyGrid) {
  std::vector quarks{wilson_types[0], wilson_types[3], hisq_types[2]};
  const auto forces = [&](const Context& context) {
    const GaugeField links = warm_links(context, {4, 2, 4, 8});
    hmc::SolverCost cost;
    hmc::Dice dice(1, 1);
    HmcOptions options = hmc::checked(tight(quarks));
    options.tolerance = options.force_tolerance = 1e-8;
    std::vector<std::pair<double, Field>> results;
    for (const auto& term : make_terms(links.lattice(), options, cost)) {
      const double action = term->draw(links, dice);
      results.emplace_back(action, term->force(links));
    }
    return results;
  };
  const auto whole = forces(alone());
  const auto split = forces(test_context({.partition = {true, false, true, true}}));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const Field& force = split[i].second;
    Field expected(force.lattice(), force.shape());
    expected.upload(box_of(whole[i].second, force.lattice().geometry()));
    EXPECT_NEAR(split[i].first / whole[i].first, 1, 1e-7) << i;
    EXPECT_LT(relative_difference(force, expected), 1e-6) << i;
  }
}

// A pseudofermion with the weight exp(-S) has a mean S of 1 for each of its complex numbers.
TEST(Pseudofermions, AreDrawnWithTheirWeight) {
  const GaugeField links = warm_links(test_context(), {4, 4, 4, 4});
  for (const ActionChoice& quark : {heavy_clover, hisq_types[0].quark}) {
    const Dirac dirac = make_dirac(links, quark);
    const FieldShape shape = dirac.shape().with(Sites::even);
    const double count = 128 * components(shape.kind);
    for (const std::optional<double> heavy : {std::optional<double>(), std::optional(40.0)}) {
      hmc::SolverCost cost;
      hmc::Dice dice(2, 1);
      hmc::Pseudofermion root({"", 0.5, 10, heavy, 0, {0.1, 200}}, {}, cost);
      root.draw(dirac, dice);
      const double noise = norm2(hmc::Dice(2, 1).noise(links.lattice(), shape))[0];
      EXPECT_NEAR(root.action(dirac) / noise, 1, 1e-9);

      hmc::Pseudofermion whole({"", 1, 10, heavy}, {}, cost);
      constexpr int draws = 16;
      double sum = 0;
      for (int draw = 0; draw < draws; ++draw) {
        whole.draw(dirac, dice);
        sum += whole.action(dirac);
      }
      EXPECT_NEAR(sum, draws * count, 4 * std::sqrt(draws * count));
    }
  }
}

TEST(Pseudofermions, MultiplyToTheDeterminantOfTheirFlavours) {
  for (const auto& [quarks, power] :
       {std::pair(SeaQuarks{"", heavy_clover, 3, {1, 2}}, 1.5), std::pair(hisq_types[0], 0.5),
        std::pair(hisq_types[2], 0.25)}) {
    constexpr double k = 0.37;
    constexpr double mass_shift = 0.2;
    double product = 1;
    for (const auto& d : hmc::determinants_on(0, hmc::checked(quarks, 1), mass_shift))
      product *= std::pow((k + d.light) / (d.heavy ? k + *d.heavy : 1), d.power);
    EXPECT_NEAR(product, std::pow(k + mass_shift, power), 1e-14);
  }
}

TEST(Spectra, AreThoseOfFreeQuarks) {
  // -H^2 is 4 sum sin^2 p, with p_t an odd multiple of pi / 8.
  const GaugeField unit{Lattice(test_context(), {4, 4, 4, 8})};
  const LinearOperator k = staggered(unit, {.mass = 0.1}).schur();
  const auto [lower, upper] =
      hmc::estimate_range(k, gaussian_noise(k.lattice(), k.shape(), 1), true);
  EXPECT_NEAR(lower, 0.04 + 4 * std::pow(std::sin(M_PI / 8), 2), 1e-9);
  EXPECT_NEAR(upper, 12.04 + 4 * std::pow(std::cos(M_PI / 8), 2), 1e-9);
}

TEST(Integrators, AreReversibleAndHaveTheirOrder) {
  const GaugeField links = warm_links(test_context(), {2, 2, 2, 4});
  for (const Integrator integrator : all_integrators) {
    const auto chain = [&](int steps) {
      return Hmc(links, tight({{"q", heavy_clover}}, {{integrator, steps}, {integrator, 1}}));
    };
    const int order =
        integrator == Integrator::leapfrog || integrator == Integrator::omelyan ? 2 : 4;
    EXPECT_NEAR(std::log2(chain(5).step().delta_h / chain(10).step().delta_h), order, 0.15)
        << name(integrator);
    const Reversal reversal = chain(1).check_reversibility();
    EXPECT_LT(reversal.link_distance, 1e-12) << name(integrator);
    EXPECT_LT(std::abs(reversal.delta_h), 1e-10) << name(integrator);
  }
}

TEST(Chains, KeepTheirLinksOnARejection) {
  const GaugeField links = warm_links(test_context());
  Hmc chain(links, {.gauge = {6, wilson_weights}, .levels = {{Integrator::leapfrog, 1}}});
  const Trajectory trajectory = chain.step();
  ASSERT_GT(trajectory.delta_h, 30);
  EXPECT_FALSE(trajectory.accepted);
  EXPECT_EQ(trajectory.plaquette, plaquette(links).mean());
  EXPECT_EQ(relative_difference(chain.links(), links), 0);
}

TEST(Chains, RepeatTheirBitsInFlatMemory) {
  const GaugeField links = warm_links(test_context(), {2, 2, 2, 2});
  const Device& device = links.context().device();
  HmcOptions options = tight({hisq_types[2], wilson_types[3]}, {{Integrator::leapfrog, 1}});
  options.tolerance = options.force_tolerance = 1e-5;
  options.warm_up = 2;
  const auto run = [&] {
    Hmc chain(links, options);
    std::vector<double> changes;
    std::vector<std::size_t> used;
    for (int n = 0; n < 4; ++n) {
      changes.push_back(chain.step().delta_h);
      links.context().queue().wait();
      used.push_back(device.used_bytes());
    }
    EXPECT_EQ(used.back(), used[1]);
    return std::tuple(changes, chain.links().download(), used.back());
  };
  const auto first = run();
  EXPECT_EQ(run(), first);
}

TEST(Chains, EndureTwoHundredTrajectories) {
  const GaugeField links = warm_links(test_context(), {2, 2, 2, 2});
  const Device& device = links.context().device();
  HmcOptions options = tight({{"heavy", {.action = Action::clover, .mass = 4, .csw = 1}}},
                             {{Integrator::leapfrog, 1}});
  options.tolerance = options.force_tolerance = 1e-4;
  const auto run = [&] {
    Hmc chain(links, options);
    std::vector<std::size_t> held;  // The pool's idle memory counts too.
    int accepted = 0;
    while (chain.trajectories() < 200) {
      accepted += chain.step().accepted ? 1 : 0;
      links.context().queue().wait();
      held.push_back(device.used_bytes() + device.idle_bytes());
    }
    EXPECT_GT(accepted, 20);
    EXPECT_LE(std::ranges::max(held), std::ranges::max(std::span(held).first(20)));
    return chain.links().download();
  };
  const Values first = run();
  EXPECT_TRUE(run() == first);
}

}  // namespace
}  // namespace quarkline
