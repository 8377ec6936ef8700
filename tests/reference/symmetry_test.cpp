#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "quarkline/reference/domain_wall.hpp"
#include "quarkline/reference/doublet.hpp"
#include "quarkline/reference/laplacian.hpp"
#include "quarkline/reference/random.hpp"
#include "quarkline/reference/staggered.hpp"
#include "quarkline/reference/wilson.hpp"
#include "reference/vectors.hpp"

namespace quarkline::reference {
namespace {

constexpr std::array forms{&Dirac::hop, &Dirac::schur, &Dirac::full, &Dirac::balanced};

std::unique_ptr<Dirac> make(const std::string& action, const Links& u) {
  const Wilson clover(u, mass, 1.2, twisted_boundary);
  if (action == "wilson") return std::make_unique<Wilson>(u, mass, 0, twisted_boundary);
  if (action == "clover") return std::make_unique<Wilson>(clover);
  if (action == "twisted_anisotropic_open")
    return std::make_unique<Wilson>(u, mass, 1.2, open_in_time, WilsonTerms{0.3, 1.1, 0.8, 1.2});
  if (action == "doublet") return std::make_unique<Doublet>(clover, 0.3, 0.2);
  if (action == "mobius") {
    return std::make_unique<DomainWall>(u, mass, 1.2, Vector{0.8, {0.9, 0.1}},
                                        Vector{{0.1, -0.1}, 0.2}, twisted_boundary);
  }
  if (action == "laplacian") return std::make_unique<Laplacian>(u, mass, 3, twisted_boundary);
  if (action == "naive") return std::make_unique<Staggered>(naive_links(u), mass, twisted_boundary);
  return std::make_unique<Staggered>(action == "hisq" ? hisq_links(u, -0.2) : asqtad_links(u, 0.86),
                                     mass, twisted_boundary);
}

class Symmetry : public testing::TestWithParam<std::string> {
 public:
  [[nodiscard]] Vector colour_rotated(const std::vector<ColourMatrix>& g, const Vector& v) const {
    Vector out(v.size());
    for (std::size_t i = 0; i < v.size(); i += 3)
      add_product(&out[i], g[i / dirac->components()], &v[i]);
    return out;
  }

  [[nodiscard]] Vector on(Sites parity, Vector v) const {
    for (std::size_t i = 0; i < v.size(); ++i)
      if (torus.parity(i / dirac->components()) != parity) v[i] = 0;
    return v;
  }

  /// gamma_5 for Wilson fermions, and (-1)^(x+y+z+t) for staggered ones.
  [[nodiscard]] Vector chirally_flipped(const Vector& v) const {
    if (dirac->components() == 12) return spin_rotated(gamma5_matrix(), v);
    return combine(1, on(Sites::even, v), -1, on(Sites::odd, v));
  }

  // A three-hop link wraps around the extent of 2.
  Torus torus{{4, 2, 6, 4}};
  RandomFields random{1};
  Links links = random.rough_links(torus);
  std::unique_ptr<Dirac> dirac = make(GetParam(), links);
  Vector psi = random.fermion(torus, dirac->components());
  Vector chi = random.fermion(torus, dirac->components());
};

TEST_P(Symmetry, EveryFormIsGaugeCovariant) {
  const auto g = random.gauge_transformation(torus);
  const auto transformed = make(GetParam(), gauge_transformed(links, g));
  for (const auto form : forms)
    for (const Dagger dagger : {Dagger::no, Dagger::yes})
      EXPECT_LT(distance(std::invoke(form, transformed, colour_rotated(g, psi), dagger),
                         colour_rotated(g, std::invoke(form, dirac, psi, dagger))),
                1e-14);
}

TEST_P(Symmetry, DaggerIsTheAdjoint) {
  for (const auto form : forms) {
    const Complex forward = dot(chi, std::invoke(form, dirac, psi, Dagger::no));
    const Complex backward = dot(std::invoke(form, dirac, chi, Dagger::yes), psi);
    EXPECT_LT(std::abs(forward - backward), 1e-13 * std::abs(forward));
  }
}

class Hermiticity : public Symmetry {};

TEST_P(Hermiticity, HoldsWithGamma5) {
  for (const auto form : {&Dirac::hop, &Dirac::schur, &Dirac::full})
    EXPECT_LT(
        distance(chirally_flipped(std::invoke(form, dirac, chirally_flipped(psi), Dagger::no)),
                 std::invoke(form, dirac, psi, Dagger::yes)),
        1e-14);
}

TEST_P(Symmetry, HopExchangesTheParitiesAndSchurKeepsThem) {
  const Vector even = on(Sites::even, psi);
  EXPECT_EQ(dirac->hop(even, Dagger::no), on(Sites::odd, dirac->hop(psi, Dagger::no)));
  EXPECT_EQ(dirac->schur(even, Dagger::no), on(Sites::even, dirac->schur(psi, Dagger::no)));
}

TEST_P(Symmetry, SchurIsTheFullOperatorWithOneParityEliminated) {
  const bool staggered = dynamic_cast<Staggered*>(dirac.get()) != nullptr;
  const Vector even = on(Sites::even, psi);

  // Richardson's iteration finds the odd part of x for which M x vanishes on the odd sites.
  Vector x = even;
  const double step = 1 / (staggered ? 2 * mass : 4 + mass);
  for (int i = 0; i < 60; ++i) x = combine(1, x, -step, on(Sites::odd, dirac->full(x, Dagger::no)));
  const Vector expected = combine(staggered ? 2 * mass : 1, dirac->full(x, Dagger::no), 0, x);
  EXPECT_LT(distance(dirac->schur(even, Dagger::no), expected), 1e-14);
}

TEST_P(Symmetry, NormalFormsGiveSquaredNorms) {
  const Vector s_psi = dirac->schur(psi, Dagger::no);
  const Vector m_psi = dirac->full(psi, Dagger::no);
  EXPECT_LT(std::abs(dot(psi, dirac->normal_schur(psi)) / dot(s_psi, s_psi) - 1.0), 1e-13);
  EXPECT_LT(std::abs(dot(psi, dirac->normal_full(psi)) / dot(m_psi, m_psi) - 1.0), 1e-13);
}

std::string named_after_action(const testing::TestParamInfo<std::string>& test) {
  return test.param;
}

INSTANTIATE_TEST_SUITE_P(Actions, Symmetry,
                         testing::Values("wilson", "clover", "naive", "asqtad", "hisq",
                                         "twisted_anisotropic_open", "doublet", "mobius",
                                         "laplacian"),
                         named_after_action);
INSTANTIATE_TEST_SUITE_P(Actions, Hermiticity,
                         testing::Values("wilson", "clover", "naive", "asqtad", "hisq"),
                         named_after_action);

TEST(Gamma, MatricesFormAHermitianCliffordAlgebra) {
  for (int mu = 0; mu < dimensions; ++mu) {
    EXPECT_EQ(gamma_matrix(mu), adjoint(gamma_matrix(mu)));
    for (int nu = 0; nu < dimensions; ++nu)
      EXPECT_EQ(gamma_matrix(mu) * gamma_matrix(nu) + gamma_matrix(nu) * gamma_matrix(mu),
                (mu == nu ? 2.0 : 0.0) * SpinMatrix::identity());
  }
}

TEST(Gamma, Gamma5IsDiagonal) {
  const SpinMatrix expected{{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, -1}}}};
  EXPECT_EQ(gamma5_matrix(), expected);
}

}  // namespace
}  // namespace quarkline::reference
