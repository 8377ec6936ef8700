#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/inverse.hpp"
#include "quarkline/solve/shifted.hpp"
#include "solve/fixture.hpp"

// BiCGStab(l), GCR, and solvers as operators.

namespace quarkline {
namespace {

class Method : public Solve, public testing::WithParamInterface<Solver> {
 protected:
  const Dirac dirac = clover(links, {.mass = 0.2, .csw = 1.5});
  const Solver solver = GetParam();
};

INSTANTIATE_TEST_SUITE_P(Solve, Method, testing::Values(Solver::bicgstab_l, Solver::gcr),
                         [](const auto& of) {
                           return of.param == Solver::gcr ? "Gcr" : "BicgstabL";
                         });

TEST_P(Method, ReachesTheToleranceInEveryPrecisionAndScalesWithTheSource) {
  for (const Dirac& action : {wilson(links, {.mass = 2}), staggered(links, {.mass = 0.5})}) {
    for (const Precision precision : all_precisions) {
      SCOPED_TRACE(name(precision));
      Field source = noise(action, 3);
      for (const auto& [c, scale] : {std::pair{1, 0x1p-100}, {2, 0x1p100}}) {
        Field column = source.slice(c);
        axpby(scale, source.slice(0), 0, column);
      }
      const Solution solution =
          solve(action, source, {.solver = solver, .inner_precision = precision});
      expect_solved(action, source, solution);
      EXPECT_EQ(solution.report.solver, solver);
      EXPECT_EQ(solution.report.inner_precision, precision);
      Field tiny = solution.field.slice(1);
      axpby(0x1p100, tiny, 0, tiny);
      EXPECT_LT(relative_difference(tiny, solution.field.slice(0)), 1e-13);
    }
  }
}

TEST_P(Method, ZeroAndNanColumnsLeaveTheOthersAlone) {
  Field source = noise(dirac, 4);
  for (Field& part : std::array{source.slice(0), source.slice(2).on(Sites::odd)}) set_zero(part);
  Field spoilt = source.slice(1);
  axpby(NAN, spoilt, 0, spoilt);
  Field point = source.slice(3);
  assign(point, point_source(dirac).slice(0));
  const auto [x, report] = solve(dirac, source, {.solver = solver});
  EXPECT_EQ(name(report.columns[0].status), "converged");
  EXPECT_EQ(norm2(x)[0], 0);
  EXPECT_EQ(name(report.columns[1].status), "not-finite");
  EXPECT_LE(relative_difference(dirac(x.slice(2, 2)), source.slice(2, 2)), 1e-10);
}

TEST_P(Method, WhatCannotBeSolvedEndsWithAStatus) {
  const Field source = noise(dirac);
  const auto [x, cut] = solve(dirac, source, {.solver = solver, .max_iterations = 7});
  EXPECT_EQ(name(cut.columns[0].status), "iteration-limit");
  EXPECT_EQ(cut.iterations(), 7);
  EXPECT_NEAR(cut.true_residual() / relative_difference(dirac(x), source), 1, 1e-10);

  const SolveReport tight = solve(dirac, source, {.tolerance = 1e-25, .solver = solver}).report;
  EXPECT_EQ(name(tight.columns[0].status), "stagnated");
  EXPECT_LT(tight.true_residual(), 1e-13);

  const Dirac singular =
      staggered(GaugeField(Lattice(alone(), {2, 2, 2, 4})), {.boundary = periodic});
  const SolveReport report =
      solve(singular.schur(), gaussian_noise(singular.lattice(), singular.schur().shape(), 1),
            {.solver = solver})
          .report;
  EXPECT_EQ(name(report.columns[0].status), "stagnated");
  EXPECT_LT(report.iterations(), 10000);
}

// In exact arithmetic, BiCG ends after as many steps as there are distinct eigenvalues. The free
// staggered operator 2m + D on 4^4 has 2m and 2m +- 2i sqrt(k) for k = 1 to 4.
TEST_F(Solve, BicgstabOfEveryDegreeEndsAfterOneStepForEachDistinctEigenvalue) {
  const LinearOperator free =
      staggered(GaugeField(Lattice(alone(), {4, 4, 4, 4})), {.mass = 0.1, .boundary = periodic});
  const Field source = gaussian_noise(free.lattice(), free.shape(), 1);
  for (const int degree : {2, 3, 4}) {
    const SolveOptions options{.solver = Solver::bicgstab_l,
                               .max_iterations = 12,
                               .inner_precision = Precision::f64,
                               .degree = degree};
    EXPECT_LT(solve(free, source, options).report.true_residual(), 1e-8) << degree;
  }
}

TEST_F(Solve, TheResidualOfGcrIsOrthogonalToTheImageOfItsKrylovSpace) {
  const LinearOperator op = wilson(links, {.mass = -1});
  Field power = noise(op);
  Field r =
      op(solve(op, power,
               {.solver = Solver::gcr, .max_iterations = 4, .inner_precision = Precision::f64})
             .field);
  axpby(1, power, -1, r);
  for (int k = 1; k <= 5; ++k) {
    power = op(power);
    const double cosine = std::abs(dot(power, r)[0]) / (norms(power)[0] * norms(r)[0]);
    EXPECT_EQ(cosine < 1e-12, k <= 4) << k << ": " << cosine;
  }
}

/// Rounding can cost a single solve whole polynomials, so this compares means.
TEST_F(Solve, EveryDegreeOfBicgstabTakesAboutAsManySteps) {
  const Dirac dirac = wilson(links, {.mass = -0.3});
  const auto mean_iterations = [&](const SolveOptions& options) {
    constexpr int sources = 6;
    double sum = 0;
    for (int seed = 5; seed < 5 + sources; ++seed) {
      const Field source = gaussian_noise(links.lattice(), dirac.shape(), seed);
      const Solution solution = solve(dirac, source, options);
      expect_solved(dirac, source, solution);
      sum += solution.report.iterations();
    }
    return sum / sources;
  };
  const double plain = mean_iterations({.solver = Solver::bicgstab});
  for (const int degree : {1, 3, 8}) {
    EXPECT_LT(mean_iterations({.solver = Solver::bicgstab_l, .degree = degree}),
              1.3 * plain + degree)
        << degree;
  }
}

TEST_F(Solve, PreconditionersNestAndCutTheIterations) {
  const Dirac dirac = clover(links, {.mass = 0.2, .csw = 1.5});
  const LinearOperator schur = dirac.schur();
  const Field source = noise(dirac, 2);
  const int plain = solve(dirac, source, {.solver = Solver::gcr}).report.iterations();
  const LinearOperator inner =
      approximate_inverse(schur, {.solver = Solver::gcr, .max_iterations = 3});
  for (const LinearOperator& preconditioner :
       {inner, approximate_inverse(schur, {.tolerance = 0.1, .preconditioner = inner}),
        approximate_inverse(wilson(links, {.mass = 0}), {.tolerance = 0.1})}) {
    const Solution solution = solve(dirac, source, {.preconditioner = preconditioner});
    expect_solved(dirac, source, solution);
    EXPECT_EQ(name(solution.report.solver), "gcr");
    EXPECT_LT(solution.report.iterations(), plain);
  }
}

TEST_F(Solve, CgTakesOverFromAUselessPreconditioner) {
  const Dirac dirac = wilson(GaugeField(Lattice(alone(), {2, 2, 2, 4})), {.mass = 0.5});
  const Field source = gaussian_noise(dirac.lattice(), dirac.shape(), 1);
  const LinearOperator zero = approximate_inverse(dirac.schur(), {.max_iterations = 0});
  const Solution solution =
      solve(dirac, source, {.inner_precision = Precision::f32, .preconditioner = zero});
  expect_solved(dirac, source, solution);
  EXPECT_EQ(name(solution.report.solver), "cg");
}

TEST_F(Solve, AnInverseUndoesItsOperatorOrThrows) {
  const Dirac dirac = wilson(links, {.mass = 0.5});
  const Field x = noise(dirac);
  for (const Dagger dagger : {Dagger::no, Dagger::yes})
    EXPECT_LT(relative_difference(inverse(dirac)(dirac(x, dagger), dagger), x), 1e-8);
  EXPECT_THAT([&] { inverse(dirac, {.max_iterations = 2})(x); },
              refuses_naming<Error>("iteration-limit"));
}

TEST_F(Solve, AMethodsOwnOptionChoosesIt) {
  const Dirac dirac = wilson(links, {.mass = 2});
  EXPECT_EQ(name(solve(dirac, noise(dirac), {.degree = 2}).report.solver), "bicgstab-l");
  EXPECT_EQ(name(solve(dirac, noise(dirac), {.basis_size = 4}).report.solver), "gcr");
}

// CG adds its steps to the solution in pairs, and an odd one must not be lost.
TEST_F(Solve, TheResidualOfCgIsOrthogonalToItsKrylovSpaceAfterAnyNumberOfSteps) {
  const LinearOperator op = staggered(links, {.mass = 0.1}).schur();
  for (int steps = 1; steps <= 7; ++steps) {
    Field power = noise(op);
    Field r =
        op(solve(op, power, {.max_iterations = steps, .inner_precision = Precision::f64}).field);
    axpby(1, power, -1, r);
    for (int k = 0; k <= steps; ++k, power = op(power)) {
      const double cosine = std::abs(dot(power, r)[0]) / (norms(power)[0] * norms(r)[0]);
      EXPECT_EQ(cosine < 1e-12, k < steps) << steps << ", " << k << ": " << cosine;
    }
  }
}

TEST_F(Solve, RefusesOptionsThatDoNotFitTheMethod) {
  const Dirac dirac = wilson(links, {});
  const auto with = [&](const SolveOptions& options) {
    return [&dirac, options, this] { (void)solve(dirac, noise(dirac), options); };
  };
  EXPECT_THAT(with({.tolerance = 1e10}), refuses_naming("tolerance", "between 0 and 1"));
  EXPECT_THAT(with({.degree = 9}), refuses_naming("degree", "9"));
  EXPECT_THAT(with({.basis_size = 0}), refuses_naming("basis size"));
  EXPECT_THAT(with({.solver = Solver::cg, .degree = 2}), refuses_naming("degree", "bicgstab-l"));
  EXPECT_THAT(with({.solver = Solver::bicgstab, .basis_size = 8}), refuses_naming("basis", "gcr"));
  EXPECT_THAT(with({.degree = 2, .basis_size = 8}), refuses_naming("degree", "basis", "not both"));
  EXPECT_THAT(with({.solver = Solver::cg, .preconditioner = dirac}), refuses_naming("gcr"));
  EXPECT_THAT(with({.preconditioner = dirac.schur(Sites::odd)}), refuses_naming("odd", "even"));
}

}  // namespace
}  // namespace quarkline
