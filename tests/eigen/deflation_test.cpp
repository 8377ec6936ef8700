#include "eigen/fixture.hpp"
#include "quarkline/solve/multi_shift.hpp"

namespace quarkline {
namespace {

class Deflated : public testing::Test {
 protected:
  void expect_gain(const Dirac& dirac, const Eigenpairs& modes, double gain) const {
    Field source = gaussian_noise(links.lattice(), dirac.shape(Precision::f64, 4), 1);
    axpby(Values{1, 0x1p-100, 0, NAN}, source, Values(4), source);
    const int plain = solve(dirac, source.slice(0), {.solver = Solver::cg}).report.iterations();
    const auto [x, report] = solve(dirac, source, {.deflation = &modes});
    EXPECT_LE(relative_difference(dirac(x.slice(0, 2)), source.slice(0, 2)), 1e-10);
    EXPECT_EQ(name(report.columns[2].status), "converged");
    EXPECT_EQ(name(report.columns[3].status), "not-finite");
    EXPECT_LT(report.iterations(), plain / gain);
  }

  const GaugeField links = rough_links(test_context(), {4, 4, 4, 4});
};

TEST_F(Deflated, StaggeredModesServeEveryMassAndShift) {
  const Eigenpairs modes =
      lanczos(staggered(links, {}).schur(), {.count = 32, .precision = Precision::f32});
  expect_gain(staggered(links, {.mass = 0.002}), modes, 2);
  expect_gain(staggered(links, {.mass = 0.05}), modes, 2);

  const LinearOperator op = staggered(links, {.mass = 0.002}).schur();
  const Field source = gaussian_noise(links.lattice(), op.shape(), 1);
  const int plain = solve(op, source).report.iterations();
  for (const Solution& solution : solve_shifted(op, source, {0, 1e-3, 1}, {.deflation = &modes})) {
    EXPECT_TRUE(solution.report.converged());
    EXPECT_LT(solution.report.iterations(), plain / 2);
  }

  const Dirac light = staggered(links, {.mass = 0.002});
  const Field everywhere = gaussian_noise(links.lattice(), light.shape(), 1);
  EXPECT_THAT([&] { (void)solve_masses(light, everywhere, {0.1, 0.2}, {.deflation = &modes}); },
              refuses_naming("source on even sites"));

  const Dirac other = staggered(GaugeField(links.lattice()), {.mass = 0.1});
  EXPECT_THAT([&] { (void)solve(other.schur(), source, {.deflation = &modes}); },
              refuses_naming("other links"));
  EXPECT_THAT([&] { (void)solve(op, source, {.solver = Solver::gcr, .deflation = &modes}); },
              refuses_naming("cg"));
  const Dirac wilson_type = wilson(links, {});
  EXPECT_THAT(
      [&] {
        (void)solve(wilson_type, Field(links.lattice(), wilson_type.shape()),
                    {.deflation = &modes});
      },
      refuses_naming("colour-vector", "spinor"));
}

TEST_F(Deflated, RoughModesDoAsWell) {
  const Dirac dirac = staggered(links, {.mass = 0.002});
  expect_gain(dirac, lanczos(dirac.schur(), {.count = 32, .precision = Precision::f16}), 2);
}

TEST_F(Deflated, WilsonModesAreThoseOfTheOperatorThatCgIterates) {
  const Dirac dirac = wilson(links, {.mass = -1.6});
  expect_gain(dirac, lanczos(cg_operator(dirac), {.count = 12, .precision = Precision::f32}), 1.2);
}

}  // namespace
}  // namespace quarkline
