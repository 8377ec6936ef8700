#include <gtest/gtest.h>

#include <numbers>

#include "quarkline/reference/staggered.hpp"
#include "quarkline/reference/wilson.hpp"
#include "reference/vectors.hpp"

namespace quarkline::reference {
namespace {

constexpr Complex i(0, 1);

class FreeField : public testing::Test {
 public:
  /// A momentum that the twisted boundaries allow.
  [[nodiscard]] double p(int mu) const {
    const std::array wave_number{1, 1, 2, 3};
    return (2 * std::numbers::pi * wave_number.at(mu) + twist_angles.at(mu)) / torus.extents()[mu];
  }

  [[nodiscard]] Vector plane_wave(int components) const {
    Vector psi;
    for (int site = 0; site < torus.volume(); ++site) {
      const auto [x, y, z, t] = torus.coordinates(site);
      const Complex wave = std::exp(i * (p(0) * x + p(1) * y + p(2) * z + p(3) * t));
      for (int c = 0; c < components; ++c) psi.push_back(Complex(1 + c, 2 - c * c) * wave);
    }
    return psi;
  }

  void expect_dispersion(const StaggeredLinks& links, double one_hop, double three_hop) const {
    double eigenvalue = 4 * mass * mass;
    for (int mu = 0; mu < dimensions; ++mu)
      eigenvalue += 4 * std::pow(one_hop * std::sin(p(mu)) + three_hop * std::sin(3 * p(mu)), 2);
    const Vector psi = plane_wave(3);
    const Staggered dirac(links, mass, twisted_boundary);
    EXPECT_LT(distance(dirac.schur(psi, Dagger::no), combine(eigenvalue, psi, 0, psi)), 1e-13);
  }

  Torus torus{{4, 2, 6, 8}};
  Links unit = make_links(torus, [](int, int) { return ColourMatrix::identity(); });
};

TEST_F(FreeField, WilsonMultipliesAPlaneWaveByItsMomentumSpaceForm) {
  SpinMatrix m = mass * SpinMatrix::identity();
  for (int mu = 0; mu < dimensions; ++mu)
    m += (1 - std::cos(p(mu))) * SpinMatrix::identity() + i * std::sin(p(mu)) * gamma_matrix(mu);
  const Vector psi = plane_wave(12);
  const Wilson dirac(unit, mass, 1.5, twisted_boundary);
  EXPECT_LT(distance(dirac.full(psi, Dagger::no), spin_rotated(m, psi)), 1e-14);
}

TEST_F(FreeField, NaiveStaggeredHasItsDispersionRelation) {
  expect_dispersion(naive_links(unit), 1, 0);
}

TEST_F(FreeField, AsqtadHasNaiksDispersionRelation) {
  expect_dispersion(asqtad_links(unit, 1), 9.0 / 8, -1.0 / 24);
}

TEST_F(FreeField, HisqHasNaiksDispersionRelationWithEpsilon) {
  const double epsilon = -0.2;
  expect_dispersion(hisq_links(unit, epsilon), (9 + epsilon) / 8, -(1 + epsilon) / 24);
}

TEST_F(FreeField, StaggeredSignsAreMilcs) {
  const Staggered dirac(naive_links(unit), mass, antiperiodic_in_time);
  Vector point(3 * torus.volume());
  point[3 * torus.site({1, 1, 1, 1})] = 1;
  const Vector hopped = dirac.hop(point, Dagger::no);
  EXPECT_EQ(hopped[3 * torus.site({0, 1, 1, 1})], -1.0);
  EXPECT_EQ(hopped[3 * torus.site({1, 1, 0, 1})], -1.0);
  EXPECT_EQ(hopped[3 * torus.site({1, 1, 1, 0})], 1.0);
}

// With U_t = exp(i b x), every leaf in the x-t plane is exp(i b), so that F_xt = i sin b.
TEST_F(FreeField, CloverTermSeesAConstantField) {
  const double b = 2 * std::numbers::pi / torus.extents()[0];
  const double csw = 1.5;
  const Links links = make_links(torus, [&](int site, int mu) {
    const double angle = mu == time_direction ? b * torus.coordinates(site)[0] : 0;
    return std::polar(1.0, angle) * ColourMatrix::identity();
  });
  const Vector psi = plane_wave(12);
  const Vector clover_term =
      combine(1, Wilson(links, mass, csw, twisted_boundary).full(psi, Dagger::no), -1,
              Wilson(links, mass, 0, twisted_boundary).full(psi, Dagger::no));
  const SpinMatrix expected = -csw / 2 * i * std::sin(b) * gamma_matrix(0) * gamma_matrix(3);
  EXPECT_LT(distance(clover_term, spin_rotated(expected, psi)), 1e-14);
}

}  // namespace
}  // namespace quarkline::reference
