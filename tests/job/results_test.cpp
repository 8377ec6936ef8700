#include <zlib.h>

#include "job/job_test.hpp"
#include "measure/host.hpp"
#include "quarkline/job/npz.hpp"
#include "quarkline/quarkline.hpp"

// What a job stores, against the same measurements made with the library.

namespace quarkline {
namespace {

const std::string two_quarks = R"(
configurations = "cfg.9"
output = "out"
quarks.u = { action = "clover", mass = 2, csw = 1 }
quarks.s = { action = "wilson", kappa = 0.0625 }
smearings.wide = { width = 1, links = { kind = "stout", rho = 0.1, steps = 2 } }
sources.late = { kind = "point", site = [1, 0, 3, 3], smearing = "wide" }
)";

class Results : public Jobs {
 public:
  [[nodiscard]] std::string data(const std::string& name) const {
    return job::read_npz_data(folder / "out/cfg.9.npz", name).value_or("");
  }

  void expect_stored(const std::string& name, const std::vector<CorrelatorArray>& parts) const {
    Values expected;
    for (const CorrelatorArray& part : parts)
      expected.insert(expected.end(), part.values.begin(), part.values.end());
    const std::string bytes = data(name);
    Values stored(bytes.size() / sizeof(stored[0]));
    std::ranges::copy(bytes, reinterpret_cast<char*>(stored.data()));
    EXPECT_LT(deviation(stored, expected), 1e-9) << name;
  }

  [[nodiscard]] std::uint64_t crc() const {
    const std::string bytes = read("cfg.9");
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  }

  [[nodiscard]] Field smear(const Field& field) const {
    return gaussian_smear(stout_smear(links, {0.1, 2, spatial_directions}), field, {1});
  }
  [[nodiscard]] Field from_late(const Dirac& dirac) const {
    return solve(dirac, smear(point_source(dirac, late))).field;
  }

  GaugeField links = read_gauge(context, folder / "cfg.9");
  Dirac u = clover(links, {.mass = 2, .csw = 1});
  Dirac s = wilson(links, {.mass = 4});
  Coordinates late{1, 0, 3, 3};
};

// A current i g_5, summed over all sites, is the derivative by the quark's twisted mass.
TEST_F(Results, OfTwistedQuarksHaveTheRightFlavourAtTheCurrent) {
  run(two_quarks + R"(quarks.t = { action = "twisted", mass = 2, mu = 0.5 }
sources.origin = { kind = "point" }
measurements.v = { kind = "meson-three-point", quarks = "t", source = "origin", separation = 1, gammas = "g5", sink_gamma = "1" })");
  const std::string bytes = data("v");
  Values stored(bytes.size() / sizeof(stored[0]));
  std::ranges::copy(bytes, reinterpret_cast<char*>(stored.data()));
  std::complex<double> sum;
  for (const std::complex<double> value : stored) sum += value;

  const auto quark = [&](double mu) {
    const Dirac dirac = twisted(links, {.mass = 2, .mu = mu});
    return solve(dirac, point_source(dirac), {.tolerance = 1e-13}).field;
  };
  Field derivative = quark(0.5 + 1e-4);
  axpby(-0.5e4, quark(0.5 - 1e-4), 0.5e4, derivative);
  const auto expected = mesons(derivative, quark(0.5), {}, {spin_identity}, {gamma5}).values.at(1);
  EXPECT_LT(std::abs(std::complex(0.0, -1.0) * sum / expected - 1.0), 1e-5);
}

TEST_F(Results, OfDomainWalls) {
  run(two_quarks +
      R"(quarks.w = { action = "mobius", mass = 0.5, ls = 2, m5 = 0.5, b = [1, 2], c = 0.5 }
measurements.k = { kind = "mesons", quarks = "w", source = "late" })");
  const Field quark =
      from_late(domain_wall(links, {.mass = 0.5, .ls = 2, .m5 = 0.5, .b = {1.0, 2.0}, .c = 0.5}));
  expect_stored("k", {from_source_time(mesons(quark, quark), late[time_direction], 1)});
}

TEST_F(Results, OfTwoPointFunctions) {
  run(two_quarks + R"([measurements]
k = { kind = "mesons", quarks = ["u", "s"], source = "late", max_momentum_squared = 1 }
n = { kind = "nucleon", quarks = ["u", "s"], source = "late", sink_smearing = "wide" }
o = { kind = "omega", quarks = "s", source = "late", momenta = [[1, 0, -1]] })");
  const Field light = from_late(u);
  const Field strange = from_late(s);
  expect_stored("k", {from_source_time(mesons(light, strange, {momenta_up_to(1), late}), 3, 1)});
  const CorrelatorArray n = from_source_time(nucleon_matrix(smear(light), smear(strange)), 3, -1);
  expect_stored("n", {spin_trace(positive_parity, n), spin_trace(negative_parity, n)});
  expect_stored("o.spin", {from_source_time(omega_matrix(strange, {{{1, 0, -1}}, late}), 3, -1)});

  using testing::HasSubstr;
  EXPECT_THAT(read("out/cfg.9.npz"), HasSubstr("'shape': (16, 16, 7, 4)"));
  EXPECT_EQ(data("k.momenta").size(), 7 * sizeof(Momentum));
  EXPECT_THAT(data("job.gauge"), HasSubstr(fmt::format(R"("crc32":"{:08x}")", crc())));
  EXPECT_THAT(data("job.parameters"), HasSubstr(R"("quarks.s.mass":4,)"));
  EXPECT_THAT(data("job.solves"), HasSubstr(R"("count":2,)"));
}

TEST_F(Results, OfThreePointFunctions) {
  run(two_quarks + R"(
[measurements.decay]
kind = "meson-three-point"
quarks = "u"
final_quark = "s"
source = "late"
separation = 2
sink_gamma = "gx"
sink_momentum = [1, 0, 0]
[measurements.charge]
kind = "nucleon-three-point"
quarks = "u"
source = "late"
sink_smearing = "wide"
separation = 2
polarisation = "z")");
  const Field light = from_late(u);
  const auto currents = [&](const Dirac& dirac, const Field& source) {
    return from_source_time(three_point(solve(dirac, source).field, light), 3, 1);
  };
  expect_stored(
      "decay",
      {currents(s, meson_sequential_source(light, gamma_x, gamma5, {1, {1, 0, 0}, late}))});
  // The sink lies across the antiperiodic boundary.
  const SpinMatrix projector = std::complex(0., 1.) * positive_parity * gamma_x * gamma_y;
  const Field wide = smear(light);
  const auto on = [&](Flavour flavour) {
    return currents(u, smear(nucleon_sequential_source(wide, wide, flavour, projector, {1})));
  };
  expect_stored("charge", {on(Flavour::up), on(Flavour::down)});
}

TEST_F(Results, OfNoiseAndWalls) {
  run(R"(
configurations = "cfg.9"
output = "out"
gauge_fixing.tolerance = 1e-3
quarks.q = { action = "staggered", mass = 1 }
[sources]
volume = { kind = "noise", noise = "z2", seed = 5, hits = 2, dilution = { time = 2 } }
moving = { kind = "momentum", time = 2, momentum = [0, 0, 1] }
corner = { kind = "corner-wall", site = [0, 0, 0, 2] }
[measurements]
loops = { kind = "traces", quarks = "q", source = "volume" }
walls = { kind = "mesons", quarks = "q", source = ["moving", "corner"], momenta = [[0, 0, 1]] })");
  const Dirac q = staggered(fix_gauge(links, {Gauge::coulomb, 1e-3}).links, {.mass = 1});
  const auto loops = [&](int hit) {
    const NoiseOptions options{Noise::z2, 5 + (crc() << 32), hit, {}, {.time = 2}};
    Field noise(q.lattice(), q.shape(Precision::f64, 2));
    for (int part = 0; part < 2; ++part) {
      Field column = noise.slice(part);
      assign(column, noise_source(q, options, part));
    }
    return stochastic_traces(noise, solve(q, noise).field);
  };
  expect_stored("loops", {loops(0), loops(1)});
  const Field moving = solve(q, momentum_source(q, {0, 0, 1}, {0, 0, 0, 2})).field;
  const Field corner = solve(q, corner_wall_source(q, {0, 0, 0, 2})).field;
  expect_stored("walls", {from_source_time(staggered_mesons(moving, corner, {{{0, 0, 1}}}), 2, 1)});
}

}  // namespace
}  // namespace quarkline
