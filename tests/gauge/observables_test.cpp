#include "quarkline/gauge/observables.hpp"

#include <numbers>
#include <numeric>

#include "gauge/host_links.hpp"
#include "quarkline/gauge/heatbath.hpp"

namespace quarkline {
namespace {

reference::ColourMatrix host_product(const reference::Links& u, int x, const Path& path) {
  auto product = reference::ColourMatrix::identity();
  for (const auto [mu, sign] : path) {
    product = product * u.along(x, {mu, sign});
    x = u.torus().neighbour(x, {mu, sign});
  }
  return product;
}

/// The means of value_at(site) over each time slice.
Values slice_means(const reference::Torus& torus, const auto& value_at) {
  Values means(torus.extents()[time_direction]);
  const double count = static_cast<double>(torus.volume()) / torus.extents()[time_direction];
  for (int x = 0; x < torus.volume(); ++x) {
    means[torus.coordinates(x)[time_direction]] += value_at(x) / count;
  }
  return means;
}

TEST(Paths, OfAnyLengthMatchTheReference) {
  const reference::Links u = rough_host_links(9);
  std::mt19937 random(1);
  for (const Lattice& lattice : {whole_lattice(), split_lattice()}) {
    const GaugeField links = links_on(lattice, u);
    for (const int length : {0, 1, 7, 150}) {
      Path path(length);
      for (Step& step : path) step = {static_cast<int>(random() % 4), random() % 3 == 0 ? -1 : 1};
      const Field expected =
          matrices_on(lattice, 1, [&](int x, int) { return host_product(u, x, path); });
      EXPECT_LT(relative_difference(path_product(links, path), expected), 1e-14) << length;
    }
  }
}

TEST(WilsonLoops, MatchTheReferenceOnEachTimeSlice) {
  const reference::Links u = rough_host_links(10);
  const GaugeField links = links_on(split_lattice(), u);
  const Path path = parse_path("xxx ttttt y XXX TTTTT Y");
  const Values expected =
      slice_means(u.torus(), [&](int x) { return trace(host_product(u, x, path)) / 3.0; });
  const Values ours = wilson_loop_by_time_slice(links, path);
  ASSERT_EQ(ours.size(), expected.size());
  for (std::size_t t = 0; t < ours.size(); ++t) EXPECT_LT(std::abs(ours[t] - expected[t]), 1e-15);
}

TEST(PolyakovLoop, IsTheMeanOfTheLinesFromAllSites) {
  const reference::Links u = rough_host_links(10);
  for (const Lattice& lattice : {whole_lattice(), split_lattice()}) {
    const GaugeField links = links_on(lattice, u);
    for (int mu = 0; mu < dimensions; ++mu) {
      const Path line(lattice.extents()[mu], {mu, 1});
      const Values means =
          slice_means(u.torus(), [&](int x) { return trace(host_product(u, x, line)) / 3.0; });
      const auto expected = std::reduce(means.begin(), means.end()) / (1.0 * means.size());
      EXPECT_LT(std::abs(polyakov_loop(links, mu) - expected), 1e-15) << mu;
    }
  }
}

TEST(PolyakovLoop, WindsAroundALongLattice) {
  GaugeField links(Lattice(test_context(), {4, 4, 4, 144}));
  heatbath(links, {.beta = 1, .seed = 3});
  const std::complex<double> expected = wilson_loop(links, Path(144, {time_direction, 1}));
  EXPECT_GT(std::abs(expected), 1e-4);
  EXPECT_LT(std::abs(polyakov_loop(links) - expected), 1e-14);
}

TEST(WilsonLoops, MustBeWellFormed) {
  const GaugeField links(Lattice(test_context(), small_extents));
  EXPECT_THAT([&] { wilson_loop(links, parse_path("xyX")); }, refuses_naming("(0, 1, 0, 0)"));
  EXPECT_THAT([&] { parse_path("xw"); }, refuses_naming("'xw'"));
  EXPECT_THAT([&] { path_product(links, {{0, 2}}); }, refuses_naming("sign"));
  EXPECT_THAT([&] { polyakov_loop(links, 4); }, refuses_naming("direction"));
}

TEST(Plaquette, IsThatOfTheLinksAsTheyAre) {
  GaugeField links = links_on(Lattice(test_context(), small_extents), rough_host_links(11));
  const Plaquette before = plaquette(links);
  double temporal = 0;
  for (const char* loop : {"xtXT", "ytYT", "ztZT"}) {
    temporal += wilson_loop(links, parse_path(loop)).real() / 3;
  }
  EXPECT_NEAR(before.temporal, temporal, 1e-15);
  Field time_links = links.slice(time_direction);
  axpby(0, time_links.copy(), 2, time_links);
  EXPECT_NEAR(plaquette(links).spatial, before.spatial, 1e-15);
  EXPECT_NEAR(plaquette(links).temporal, 4 * before.temporal, 4e-15);
}

TEST(Observables, HaveTheirExactValuesInAConstantField) {
  // One quantum of flux through the xy and the zt planes, along diag(1, -1, 0).
  const reference::Torus torus(small_extents);
  const auto flux = [](int mu) {
    return 2 * std::numbers::pi / (small_extents[mu] * small_extents[mu + 1]);
  };
  const GaugeField links = links_on(
      split_lattice(), make_links(torus, [&](int site, int mu) {
        const Coordinates x = torus.coordinates(site);
        const bool wraps = x[mu] == small_extents[mu] - 1;
        const double angle = mu % 2 == 1 ? flux(mu - 1) * x[mu - 1]
                                         : -flux(mu) * wraps * small_extents[mu] * x[mu + 1];
        auto u = reference::ColourMatrix::identity();
        u(0, 0) = std::polar(1.0, angle);
        u(1, 1) = std::polar(1.0, -angle);
        return u;
      }));
  const double b = std::sin(flux(0));
  const double e = std::sin(flux(2));
  const CloverObservables clover = clover_observables(links);
  EXPECT_NEAR(clover.energy_spatial, 2 * b * b, 1e-14);
  EXPECT_NEAR(clover.energy_temporal, 2 * e * e, 1e-14);
  EXPECT_NEAR(clover.topological_charge, 2 * b / flux(0) * e / flux(2), 1e-13);

  const auto deficit = [&](int area) {
    return (4 - 2 * std::cos(area * flux(0)) - 2 * std::cos(area * flux(2))) / 3;
  };
  // Each plane has two rectangles, and is the face of eight parallelograms.
  EXPECT_NEAR(gauge_action(links, 6, {1, -0.1, 0.01}) / (6 * torus.volume()),
              deficit(1) - 0.1 * 2 * deficit(2) + 0.01 * 8 * deficit(1), 1e-14);
}

TEST(Observables, OfTheCloverMatchTheReferenceOnEachTimeSlice) {
  const reference::Links u = rough_host_links(12);
  const CloverObservables ours = clover_observables(links_on(split_lattice(), u), Trace::kept);
  const auto product = [&](int x, int mu, int nu, int rho, int sigma) {
    return -trace(field_strength(u, x, {mu, 1}, {nu, 1}) *
                  field_strength(u, x, {rho, 1}, {sigma, 1}));
  };
  const Values charge = slice_means(u.torus(), [&](int x) {
    return product(x, 0, 1, 2, 3) - product(x, 0, 2, 1, 3) + product(x, 0, 3, 1, 2);
  });
  const Values energy = slice_means(u.torus(), [&](int x) {
    std::complex<double> sum;
    for (int nu = 0; nu < dimensions; ++nu) {
      for (int mu = 0; mu < nu; ++mu) sum += product(x, mu, nu, mu, nu);
    }
    return sum;
  });
  const double factor = 4 * 6 * 4 / (4 * std::numbers::pi * std::numbers::pi);
  for (std::size_t t = 0; t < energy.size(); ++t) {
    EXPECT_NEAR(ours.energy_by_time_slice.at(t), energy[t].real(), 1e-14);
    EXPECT_NEAR(ours.charge_by_time_slice.at(t), factor * charge[t].real(), 1e-14);
  }
}

}  // namespace
}  // namespace quarkline
