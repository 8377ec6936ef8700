#include <numbers>

#include "quarkline/dirac/action_choice.hpp"
#include "quarkline/measure/mesons.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/reference/wilson.hpp"
#include "quarkline/solve/solve.hpp"
#include "support/fields.hpp"

// Propagators on unit links, against sums over the momenta that the boundary phases allow.

namespace quarkline {
namespace {

using reference::SpinMatrix;
using Momentum4 = std::array<double, dimensions>;

constexpr std::complex<double> i(0, 1);
constexpr Momentum4 angles{0.3, -1.1, 2.0, 2.9};

class FreePropagator : public testing::Test {
 public:
  /// m + sum_mu w_mu (1 - cos p_mu + i g_mu sin p_mu)
  static SpinMatrix wilson_at(const Momentum4& p, double mass, double anisotropy = 1) {
    SpinMatrix d = mass * SpinMatrix::identity();
    for (int mu = 0; mu < dimensions; ++mu) {
      d += 1 / (mu == time_direction ? 1 : anisotropy) *
           ((1 - std::cos(p[mu])) * SpinMatrix::identity() +
            i * std::sin(p[mu]) * reference::gamma_matrix(mu));
    }
    return d;
  }

  /// `propagator` gives the N x N matrix in spin and flavour at a momentum.
  template <int N>
  void expect_fourier_sum(ActionChoice choice, const auto& propagator) const {
    std::ranges::transform(angles, choice.boundary.begin(),
                           [](double angle) { return std::polar(1.0, angle); });
    const Dirac dirac = make_dirac(unit, choice);
    const auto [quark, report] = solve(dirac, point_source(dirac), {.tolerance = 1e-12});
    EXPECT_TRUE(report.converged());

    const std::vector<Coordinates> sites = sites_of(unit.lattice().geometry());
    std::vector<reference::Matrix<N>> sums(sites.size());
    for (int k = 0; k < torus.volume(); ++k) {
      Momentum4 p{};
      for (int mu = 0; mu < dimensions; ++mu)
        p[mu] =
            (2 * std::numbers::pi * torus.coordinates(k)[mu] + angles[mu]) / torus.extents()[mu];
      const reference::Matrix<N> s = 1.0 / torus.volume() * propagator(p);
      for (std::size_t n = 0; const auto& [x, y, z, t] : sites)
        sums[n++] += std::exp(i * (p[0] * x + p[1] * y + p[2] * z + p[3] * t)) * s;
    }
    const Values found = quark.download();
    ASSERT_EQ(found.size(), sites.size() * 9 * N * N);
    double worst = 0;
    for (auto value = found.begin(); const reference::Matrix<N>& sum : sums)
      for (int column = 0; column < 3 * N; ++column)
        for (int row = 0; row < 3 * N; ++row)
          worst = std::max(
              worst, std::abs(*value++ - (row % 3 == column % 3 ? sum(row / 3, column / 3) : 0)));
    EXPECT_LT(worst, 1e-11);
  }

  reference::Torus torus{{2, 4, 2, 4}};
  GaugeField unit{Lattice(test_context(), torus.extents())};
  SpinMatrix g5 = reference::gamma5_matrix();
};

TEST_F(FreePropagator, OfAnisotropicWilson) {
  expect_fourier_sum<4>({.action = Action::wilson, .mass = 0.2, .anisotropy = 3.5},
                        [](const Momentum4& p) { return inverse(wilson_at(p, 0.2, 3.5)); });
}

TEST_F(FreePropagator, OfTwistedMass) {
  expect_fourier_sum<4>(
      {.action = Action::twisted, .mass = 0.1, .mu = -0.3},
      [&](const Momentum4& p) { return inverse(wilson_at(p, 0.1) - 0.3 * i * g5); });
}

// With no diagonal term but the twist, the operator still has an even-odd form.
TEST_F(FreePropagator, OfATwistAlone) {
  expect_fourier_sum<4>({.action = Action::twisted, .mass = -4, .mu = 2}, [&](const Momentum4& p) {
    return inverse(wilson_at(p, -4) + 2.0 * i * g5);
  });
}

TEST_F(FreePropagator, OfADoublet) {
  using Flavour = reference::Matrix<2>;
  const auto propagator = [&](const Momentum4& p) {
    return inverse(tensor(Flavour::identity(), wilson_at(p, 0.1)) +
                   0.4 * i * tensor(Flavour{{{{1, 0}, {0, -1}}}}, g5) -
                   0.25 * tensor(Flavour{{{{0, 1}, {1, 0}}}}, SpinMatrix::identity()));
  };
  ActionChoice choice{.action = Action::twisted, .mass = 0.1, .mu = 0.4, .epsilon = 0.25};
  expect_fourier_sum<8>(choice, propagator);
  choice.action = Action::twisted_clover;
  choice.csw = 1.5;
  expect_fourier_sum<8>(choice, propagator);
}

// The four-dimensional operator is (1 + m)/2 + (1 - m)/2 g_5 (1 - T)/(1 + T), where T is the
// product over slices of (1 - H_s)/(1 + H_s), and H_s = (b_s + c_s) g_5 Dw / (2 + Dw).
TEST_F(FreePropagator, OfDomainWallsWithComplexCoefficients) {
  const SliceCoefficients b{1.1, 1.6, {1.4, 0.5}, {1.4, -0.5}};
  const double mass = 0.2;
  expect_fourier_sum<4>(
      {.action = Action::mobius, .mass = mass, .ls = 4, .m5 = 1.3, .b = b},
      [&](const Momentum4& p) {
        const SpinMatrix one = SpinMatrix::identity();
        const SpinMatrix dw = wilson_at(p, -1.3);
        SpinMatrix transfer = one;
        for (const std::complex<double> b_s : b) {
          const SpinMatrix h = (2.0 * b_s - 1.0) * g5 * dw * inverse(2.0 * one + dw);
          transfer = transfer * (one - h) * inverse(one + h);
        }
        const SpinMatrix overlap =
            (1 + mass) / 2 * one + (1 - mass) / 2 * g5 * (one - transfer) * inverse(one + transfer);
        return 1 / (1 - mass) * (inverse(overlap) - one);
      });
}

TEST_F(FreePropagator, OfTheLaplacian) {
  for (const int axes : {3, 4}) {
    expect_fourier_sum<1>({.action = Action::laplacian, .mass = 0.5, .dimensions = axes},
                          [&](const Momentum4& p) {
                            double eigenvalue = 0.25;
                            for (int mu = 0; mu < axes; ++mu) eigenvalue += 2 - 2 * std::cos(p[mu]);
                            return 1 / eigenvalue * reference::Matrix<1>::identity();
                          });
  }
}

}  // namespace
}  // namespace quarkline
