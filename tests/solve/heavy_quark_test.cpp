#include "quarkline/measure/mesons.hpp"
#include "quarkline/solve/multi_shift.hpp"
#include "solve/fixture.hpp"

namespace quarkline {
namespace {

class HeavyQuark : public testing::Test {
 protected:
  static constexpr int slices = 96;

  /// 1 in the first component on the slice t = 0.
  [[nodiscard]] Field wall(const Dirac& dirac) const {
    Field source(unit.lattice(), dirac.shape());
    Values values = source.download();
    for (std::size_t i = 0; const Coordinates& x : sites_of(unit.lattice().geometry()))
      values[components(dirac.traits().kind) * i++] = x[3] == 0 ? 1 : 0;
    source.upload(values);
    return source;
  }

  /// The free Wilson propagator at zero momentum, in the upper and the lower Dirac components,
  /// falls by 1 + m on each slice forward and backward; each is half of a chiral source.
  static void expect_free_wilson(const Solution& solution, double mass) {
    EXPECT_TRUE(solution.report.converged());
    const std::vector<double> correlator = pion(solution.field);
    const auto amplitude = [&](int t) {
      return std::pow(1 + mass, -(t + 1)) / (1 + std::pow(1 + mass, -slices));
    };
    for (int t = 0; t < slices; ++t) {
      const double expected =
          8 * (std::pow(amplitude(t), 2) + std::pow(amplitude((slices - t) % slices), 2)) / 2;
      ASSERT_NEAR(correlator[t] / expected, 1, 1e-8) << "mass " << mass << ", slice " << t;
    }
  }

  const GaugeField unit{Lattice(test_context(), {2, 2, 2, slices})};
};

TEST_F(HeavyQuark, IsRightOnEveryTimeSlice) {
  for (const double mass : {0.5, 2.0, 10.0}) {
    const Dirac dirac = wilson(unit, {.mass = mass});
    expect_free_wilson(solve(dirac, wall(dirac)), mass);
  }
}

TEST_F(HeavyQuark, IsRightWithEverySolverAndFromAGuess) {
  const Dirac dirac = wilson(unit, {.mass = 2});
  for (const Solver solver : all_solvers) {
    SCOPED_TRACE(name(solver));
    expect_free_wilson(solve(dirac, wall(dirac), {.solver = solver}), 2);
  }
  const Field lighter = solve(wilson(unit, {.mass = 1.5}), wall(dirac)).field;
  expect_free_wilson(solve_from(dirac, wall(dirac), lighter), 2);
}

// 2m psi(t) + psi(t + 1) - psi(t - 1) = delta(t) has the roots exp(-E) and -exp(E), with sinh E =
// m.
TEST_F(HeavyQuark, IsRightForEveryMassOfAMultiShiftSolve) {
  const Dirac dirac = staggered(unit, {.mass = 0.1});
  const std::vector masses{0.3, 1.0, 3.0};
  for (int i = 0; const Solution& solution : solve_masses(dirac, wall(dirac), masses)) {
    EXPECT_TRUE(solution.report.converged());
    const double energy = std::asinh(masses[i++]);
    const std::vector<double> correlator = pion(solution.field);
    for (int t = 0; t < slices / 2; ++t) {
      const double amplitude =
          (std::exp(-energy * t) - std::pow(-1, t) * std::exp(-energy * (slices - t))) /
          (2 * std::cosh(energy) * (1 + std::exp(-energy * slices)));
      ASSERT_NEAR(correlator[t] / (8 * amplitude * amplitude), 1, 1e-8)
          << energy << ", slice " << t;
    }
  }
}

}  // namespace
}  // namespace quarkline
