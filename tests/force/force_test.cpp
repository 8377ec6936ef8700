#include <numeric>

#include "quarkline/dirac/actions.hpp"
#include "quarkline/force/gauge_action.hpp"
#include "quarkline/force/hisq_force.hpp"
#include "quarkline/force/hisq_links.hpp"
#include "quarkline/force/momenta.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/lattice/noise.hpp"
#include "support/fields.hpp"

namespace quarkline {
namespace {

constexpr Coordinates extents{4, 4, 8, 8};

GaugeField moved(const GaugeField& links, const Field& momenta, double time) {
  GaugeField result = links.copy();
  move_links(result, momenta, time);
  return result;
}

GaugeField warm_links(const Lattice& lattice) {
  return moved(GaugeField(lattice), gaussian_momenta(lattice, 1), 0.3);
}

double real_dot(const Field& a, const Field& b) {
  const Values parts = dot(a, b);
  return std::reduce(parts.begin(), parts.end()).real();
}

/// The energy is conserved: the action falls along P as fast as the force raises tr P^+ P / 2.
void expect_force_of(const auto& action, const GaugeField& links, const Field& force,
                     double step = 2e-4, double tolerance = 1e-8) {
  const Field p = gaussian_momenta(links.lattice(), 2);
  const auto rise = [&](double h) {
    return action(moved(links, p, h)) - action(moved(links, p, -h));
  };
  const double slope = (8 * rise(step) - rise(2 * step)) / (12 * step);
  EXPECT_NEAR(real_dot(p, force) / slope, -1, tolerance);
}

TEST(Momenta, AreInTheAlgebraWithHalfAUnitOfEnergyForEachGenerator) {
  const Lattice lattice(test_context(), extents);
  const Field p = gaussian_momenta(lattice, 5);
  EXPECT_LT(relative_difference(force_from(p), p), 1e-15);
  const double mean = 8 * 0.5 * dimensions * volume(extents);
  EXPECT_NEAR(kinetic_energy(p), mean, 4 * std::sqrt(mean));
  EXPECT_EQ(p.download(),
            box_of(gaussian_momenta(Lattice(alone(), extents), 5), lattice.geometry()));
}

TEST(Momenta, MoveLinksReversiblyWithinTheGroup) {
  const GaugeField links = random_gauge(Lattice(test_context(), extents), 3);
  const Field p = gaussian_momenta(links.lattice(), 4);
  const GaugeField there = moved(links, p, 0.7);
  EXPECT_LT(distance_from_su3(there), 1e-13);
  EXPECT_LT(relative_difference(moved(moved(links, p, 0.3), p, 0.4), there), 1e-14);
  EXPECT_LT(relative_difference(moved(there, p, -0.7), links), 1e-14);
}

TEST(GaugeForce, IsTheDerivativeOfItsAction) {
  const GaugeField links = warm_links(Lattice(test_context(), extents));
  for (const LoopWeights& weights : {wilson_weights, iwasaki_weights, one_loop_weights(0.85, 4)}) {
    const GaugeAction action{5.8, weights};
    expect_force_of([&](const GaugeField& u) { return gauge_action(u, action); }, links,
                    gauge_force(links, action));
  }
}

TEST(GaugeForce, OfAListIsThatOfTheNamedAction) {
  const GaugeField links = warm_links(Lattice(test_context(), {2, 4, 4, 4}));
  const GaugeAction named{5.8, LoopWeights{5.0 / 3, -1.0 / 12, 0.3}};
  const GaugeAction listed{5.8,
                           LoopList{{"xyXY", 5.0 / 3}, {"T zz t ZZ", -1.0 / 12}, {"xyzXYZ", 0.3}}};
  EXPECT_NEAR(gauge_action(links, listed) / gauge_action(links, named), 1, 1e-13);
  EXPECT_LT(relative_difference(gauge_force(links, listed), gauge_force(links, named)), 1e-13);
}

TEST(GaugeForce, OfAnyLoopsIsTheDerivativeOfTheirAction) {
  const Lattice lattice(test_context({.partition = {true, false, false, false}}), {2, 4, 4, 4});
  const GaugeField links = warm_links(lattice);
  // These leave the border, hold a link twice, go back on themselves, and repeat an earlier one.
  const GaugeAction action{5.8, LoopList{{"xxxttttzXXXTTTTZ", 0.4, false},
                                         {"ytYTytYT", -0.7, false},
                                         {"ZtxyYXzT", 0.2, false},
                                         {"tzTZ", 0.5, false}}};
  const auto deficit = [&](const char* path) {
    return 1 - wilson_loop(links, parse_path(path)).real();
  };
  EXPECT_NEAR(gauge_action(links, action) / (5.8 * 128),
              0.4 * deficit("xxxttttzXXXTTTTZ") - 0.7 * deficit("ytYTytYT") + 0.7 * deficit("ztZT"),
              1e-13);
  expect_force_of([&](const GaugeField& u) { return gauge_action(u, action); }, links,
                  gauge_force(links, action));
}

/// Two terms, with enough columns to fill more than one batch.
struct HisqTerms {
  Field x;
  BoundaryPhases boundary = antiperiodic_in_time;
  static constexpr std::array weights{0.7, -1.3};
  static constexpr std::array epsilons{0.0, -0.3};

  explicit HisqTerms(const Lattice& lattice, int columns)
      : x(gaussian_noise(
            lattice, {FieldKind::colour_vector, Precision::f64, Sites::even, 2 * columns}, 6)) {}

  [[nodiscard]] Field vectors(int n) const { return x.slice(n * x.columns() / 2, x.columns() / 2); }
  [[nodiscard]] Dirac dirac(const GaugeField& u, int n) const {
    return hisq(u, {.mass = 0.1, .naik_epsilon = epsilons.at(n), .boundary = boundary});
  }
  double operator()(const GaugeField& u) const {
    double sum = 0;
    for (const int n : {0, 1})
      sum += weights.at(n) * real_dot(vectors(n), dirac(u, n).schur()(vectors(n)));
    return sum;
  }
  [[nodiscard]] Field force(const GaugeField& u, double filter) const {
    HisqForce force(u, {boundary, filter});
    for (const int n : {0, 1})
      force.add_normal(weights.at(n), vectors(n), dirac(u, n), epsilons.at(n));
    return force.finish();
  }
};

TEST(HisqForce, IsTheDerivativeOfItsAction) {
  const Lattice lattice(test_context({.partition = {true, false, false, false}}), extents);
  const GaugeField links = warm_links(lattice);
  HisqTerms terms(lattice, 9);
  terms.boundary[1] = std::polar(1.0, 0.4);
  expect_force_of(terms, links, terms.force(links, 0));
}

TEST(HisqLinks, GiveTheOperatorsOfHisq) {
  const Lattice lattice(test_context({.partition = {false, true, false, false}}), {2, 4, 8, 8});
  const GaugeField links = warm_links(lattice);
  const BoundaryPhases boundary{std::polar(1.0, 0.4), -1, 1, std::polar(1.0, -2.0)};
  Border border(lattice);
  HisqLinks smeared(border, links, boundary);
  const Field x = gaussian_noise(lattice, {.kind = FieldKind::colour_vector}, 1);
  for (const double epsilon : {-0.3, 0.0}) {
    EXPECT_LT(relative_difference(smeared.dirac(0.1, epsilon, LinkFormat::compressed)(x),
                                  hisq(links, {0.1, epsilon, boundary})(x)),
              1e-13);
  }
}

/// Unit links, but for diag(1, -exp(i a), -exp(-i a)) on U_x(0) and the six links beside it. These
/// make up half of its fat link, which then has two singular values of about a / 2.
GaugeField nearly_singular_links(const Lattice& lattice, double a) {
  GaugeField links(lattice);
  Values values = links.download();
  for (std::size_t at = 0; const Coordinates& x : sites_of(lattice.geometry())) {
    int distance = 0;
    for (int mu = 1; mu < dimensions; ++mu) distance += std::min(x[mu], extents[mu] - x[mu]);
    if (x[0] == 0 && distance <= 1) {
      values[at + 4] = -std::polar(1.0, a);
      values[at + 8] = -std::polar(1.0, -a);
    }
    at += 9 * dimensions;
  }
  links.upload(values);
  return links;
}

TEST(HisqForce, IsExactOrBoundedOnNearlySingularLinks) {
  const Lattice lattice(test_context(), extents);
  const HisqTerms terms(lattice, 1);
  const auto size = [&](double a, double filter) {
    return std::ranges::max(largest_entry(terms.force(nearly_singular_links(lattice, a), filter)));
  };
  EXPECT_GT(size(1e-8, 0), 1e6);
  EXPECT_LT(size(0, HisqForceOptions{}.filter), 1e4);
  const GaugeField links = nearly_singular_links(lattice, 1e-3);
  expect_force_of(terms, links, terms.force(links, 0), 1e-6, 1e-6);
}

TEST(Forces, RefuseBadInput) {
  GaugeField links(Lattice(test_context(), extents));
  EXPECT_THROW(move_links(links, links.slice(0), 1), InputError);
  EXPECT_THAT([] { one_loop_weights(0, 4); }, refuses_naming("u0"));
  EXPECT_THAT([&] { HisqForce(links, {.boundary = open_in_time}); }, refuses_naming("open"));
  const Field x(links.lattice(), {.kind = FieldKind::colour_vector, .sites = Sites::even});
  EXPECT_THAT([&] { HisqForce(links).add_normal(1, x, wilson(links, {}), 0); },
              refuses_naming("HISQ operator"));
  EXPECT_THAT([&] { HisqForce(links).add_normal(1, x, hisq(links, {.naik_epsilon = -0.2}), 0); },
              refuses_naming("does not have the Naik epsilon 0"));
  const std::vector<std::pair<LoopList, std::string>> wrong_lists{
      {{}, "empty"},
      {{{"xyX"}}, "'xyX' must close"},
      {{{" "}}, "from 1 to 64 steps"},
      {{{"xyXY", NAN}}, "not finite"},
      {{{"xyXY"}, {"ZtzT"}}, "'xyXY' and 'ZtzT' have one shape"}};
  for (const auto& wrong : wrong_lists)
    EXPECT_THAT([&] { gauge_force(links, {6, wrong.first}); }, refuses_naming(wrong.second));
  axpby(2, links, 0, links);
  EXPECT_THAT([&] { gauge_force(links, {.beta = 6}); }, refuses_naming("SU(3)"));
}

}  // namespace
}  // namespace quarkline
