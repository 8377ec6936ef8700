#include <numeric>

#include "measure/host.hpp"
#include "quarkline/measure/baryons.hpp"
#include "quarkline/measure/bilinears.hpp"
#include "quarkline/measure/mesons.hpp"
#include "quarkline/measure/quark_smearing.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/measure/three_point.hpp"
#include "quarkline/solve/solve.hpp"

namespace quarkline {
namespace {

Field inverse_on(const Dirac& dirac, const Field& source) {
  Solution solution = solve(dirac, source, {.tolerance = 1e-13});
  EXPECT_TRUE(solution.report.converged());
  return std::move(solution.field);
}

Field plus(const Field& a, double factor, const Field& b) {
  Field sum = a.copy();
  axpby(factor, b, 1, sum);
  return sum;
}

class Hadrons : public testing::Test {
 public:
  /// The part of a two-point function, at the sink, that is linear in a change of the quark line.
  template <class TwoPoint>
  std::complex<double> response(const TwoPoint& two_point, const Field& quark,
                                const Field& change) const {
    return 0.5 * (two_point(plus(quark, 1, change))[sink.time] -
                  two_point(plus(quark, -1, change))[sink.time]);
  }

  /// At the current, `quark` becomes one whose operator `after` is larger by 1.
  template <class TwoPoint>
  void expect_three_point(const Dirac& after, const Field& quark, const Field& sequential_source,
                          const TwoPoint& two_point) const {
    const Momentum q{1, 0, -1};
    const CorrelatorArray c3 =
        three_point(inverse_on(after, sequential_source), quark, {{{}, q}, sink.origin});

    // The integrated vector Ward identity, here S - S' = S' S.
    const Correlator scalar = c3.at({0, 0});
    const Field difference = plus(quark, -1, inverse_on(after, point_source(after, sink.origin)));
    EXPECT_LT(deviation({std::reduce(scalar.begin(), scalar.end())},
                        {response(two_point, quark, difference)}),
              1e-9);

    // The current g_y g_t on slice 2, put in by a solve through the current instead of the sink.
    const bool is_staggered = quark.shape().kind == FieldKind::colour_vector;
    Field inserted = is_staggered ? quark.copy() : multiply_spin(gamma_y * gamma_t, quark);
    Values values = inserted.download();
    const std::vector<Coordinates> sites = sites_of(lattice.geometry());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Coordinates x = sites[i / (values.size() / sites.size())];
      const bool odd = (x[1] + x[3] + sink.origin[1] + sink.origin[3]) % 2 == 1;
      values[i] *= x[3] == 2 ? plane_wave(q, x, sink.origin, torus.extents()) : 0;
      if (is_staggered && odd) values[i] *= -1;
    }
    inserted.upload(values);
    EXPECT_LT(
        deviation({c3.at({10, 1})[2]}, {response(two_point, quark, inverse_on(after, inserted))}),
        1e-9);
  }

  reference::Torus torus{{4, 2, 4, 4}};
  Lattice lattice = lattice_on_ranks(torus.extents());
  reference::RandomFields random{3};
  reference::Links u = random.rough_links(torus);
  GaugeField links = links_on(lattice, u);
  Sink sink{.time = 3, .momentum = {1, 0, 0}, .origin = {1, 0, 3, 1}};
};

TEST_F(Hadrons, AreGaugeInvariant) {
  const auto measure = [&](const GaugeField& field) {
    const Dirac dirac = clover(field, {.mass = 2, .csw = 1});
    const Field source = gaussian_smear(field, point_source(dirac, sink.origin), {1});
    const Field quark = gaussian_smear(field, inverse_on(dirac, source), {1});
    const Projection projection{momenta_up_to(1), sink.origin};
    return std::array{mesons(quark, quark, projection), nucleon_matrix(quark, quark, projection),
                      omega_matrix(quark, projection)};
  };
  const auto before = measure(links);
  const auto after =
      measure(links_on(lattice, gauge_transformed(u, random.gauge_transformation(torus))));
  for (std::size_t i = 0; i < before.size(); ++i)
    EXPECT_LT(deviation(after[i].values, before[i].values), 1e-11);
}

// A free Wilson quark at rest is f (1 + g_t)/2 + b (1 - g_t)/2, and loses 1 + m on each slice.
TEST_F(Hadrons, OfFreeQuarksAtRest) {
  const Dirac dirac = wilson(GaugeField(lattice), {.mass = 1});
  const Field quark = inverse_on(dirac, wall_source(dirac, 3));
  std::array<Values, 4> expected;
  for (int t = 0; t < 4; ++t) {
    const double f = std::pow(2, -t - 1) / (1 + 1. / 16);
    const double b = (t == 0 ? 0.5 : -std::pow(2, t - 5)) / (1 + 1. / 16);
    const double sites = 32;
    expected[0].emplace_back(sites * 6 * (f * f + b * b));
    expected[1].emplace_back(sites * -12 * f * b);
    expected[2].emplace_back(sites * (36 * f * f * f + 24 * f * b * b));
    expected[3].emplace_back(sites * (288 * f * f * f + 96 * f * b * b));
  }
  const CorrelatorArray all = from_source_time(mesons(quark, quark), 3, 1);
  for (const int n : {15, 7, 1, 2, 4, 9})
    EXPECT_LT(deviation(all.at({n, n, 0}), expected[0]), 1e-11);
  EXPECT_LT(deviation(all.at({0, 0, 0}), expected[1]), 1e-11);
  const auto shifted = [](const Correlator& c) {
    CorrelatorArray array({1, 4});
    array.values = c;
    return from_source_time(array, 3, -1).values;
  };
  EXPECT_LT(deviation(shifted(nucleon(quark, quark)), expected[2]), 1e-11);
  EXPECT_LT(deviation(shifted(omega(quark)), expected[3]), 1e-11);
}

// In momentum space S = (M - i sum_mu g_mu sin k_mu) / (M^2 + sum_mu sin^2 k_mu).
TEST_F(Hadrons, OfFreeQuarksWithMomentum) {
  const auto parts = [&](Coordinates n, int t) {
    std::array<std::complex<double>, 5> sum{};
    for (n[3] = 0; n[3] < 4; ++n[3]) {
      std::array<double, 5> terms{0, 0, 0, 0, 1};
      double k = 0;
      for (int mu = 0; mu < dimensions; ++mu) {
        k = 2 * std::numbers::pi * (n[mu] + (mu == 3 ? 0.5 : 0)) / torus.extents()[mu];
        terms[mu] = std::sin(k);
        terms[4] += 1 - std::cos(k);
      }
      const double square = std::inner_product(terms.begin(), terms.end(), terms.begin(), 0.0);
      for (int i = 0; i < 5; ++i) sum[i] += std::polar(0.25, k * t) * terms[i] / square;
    }
    return sum;
  };
  Values expected(4);
  for (int site = 0; site < torus.volume(); ++site) {
    const auto [x, y, z, t] = torus.coordinates(site);
    const auto quark = parts({x + 1, y, z - 1}, t);
    const auto antiquark = parts({x, y, z}, t);
    for (int i = 0; i < 5; ++i) expected[t] += 12. / 32 * quark[i] * conj(antiquark[i]);
  }
  const Dirac dirac = wilson(GaugeField(lattice), {.mass = 1});
  const Field quark = inverse_on(dirac, point_source(dirac, {3, 1, 2, 0}));
  EXPECT_LT(deviation(meson(quark, quark, gamma5, {1, 0, -1}, {3, 1, 2, 0}), expected), 1e-11);
}

TEST_F(Hadrons, ThreePointFunctionsKeepTheWardIdentity) {
  const Dirac before = wilson(links, {.mass = 2});
  const Dirac after = wilson(links, {.mass = 3});
  const Field quark = inverse_on(before, point_source(before, sink.origin));
  const Field spectator = inverse_on(after, point_source(after, sink.origin));
  const Projection projection{{sink.momentum}, sink.origin};

  const SpinMatrix destroys = gamma_x + std::complex(0., 1.) * gamma_t * gamma5;
  const SpinMatrix creates = gamma5 + std::complex(0., 2.) * gamma_y * gamma_z;
  expect_three_point(after, quark, meson_sequential_source(spectator, destroys, creates, sink),
                     [&](const Field& a) {
                       return mesons(a, spectator, projection, {destroys}, {creates}).values;
                     });

  const SpinMatrix projector = positive_parity * (spin_identity + gamma_x * gamma_z + gamma_y);
  const auto proton = [&](const Field& up, const Field& down) {
    return spin_trace(projector, nucleon_matrix(up, down, projection)).values;
  };
  expect_three_point(after, quark,
                     nucleon_sequential_source(quark, spectator, Flavour::up, projector, sink),
                     [&](const Field& up) { return proton(up, spectator); });
  expect_three_point(after, quark,
                     nucleon_sequential_source(spectator, quark, Flavour::down, projector, sink),
                     [&](const Field& down) { return proton(spectator, down); });
}

TEST_F(Hadrons, StaggeredThreePointFunctionsKeepItToo) {
  const Dirac before = staggered(links, {.mass = 1});
  const Field quark = inverse_on(before, point_source(before, sink.origin));
  expect_three_point(staggered(links, {.mass = 1.5}), quark,
                     meson_sequential_source(quark, gamma_z, gamma_z, sink), [&](const Field& a) {
                       return meson(a, quark, gamma_z, sink.momentum, sink.origin);
                     });
}

}  // namespace
}  // namespace quarkline
