#include "quarkline/measure/mesons.hpp"
#include "quarkline/measure/sources.hpp"
#include "solve/fixture.hpp"

namespace quarkline {
namespace {

TEST_F(Solve, EverySolverAndInnerPrecisionReachesTheTolerance) {
  for (const Dirac& dirac : operators(links)) {
    const Field source = noise(dirac, 2);
    for (const Solver solver : {Solver::automatic, Solver::cg, Solver::bicgstab}) {
      for (const Precision precision : all_precisions) {
        SCOPED_TRACE(testing::Message() << source.description() << name(solver) << name(precision));
        const Solution solution =
            solve(dirac, source, {.solver = solver, .inner_precision = precision});
        expect_solved(dirac, source, solution);
        EXPECT_EQ(solution.report.inner_precision, precision);
      }
    }
  }
}

TEST_F(Solve, TakesSchurAndNormalOperators) {
  for (const Dirac& dirac : operators(links)) {
    for (const LinearOperator& op :
         {dirac.schur(Sites::odd), normal(dirac), adjoint(dirac.schur())}) {
      expect_solved(op, noise(op), solve(op, noise(op)));
    }
  }
}

TEST_F(Solve, TheBalancedSchurComplementIsThePlainOneOverTheDiagonal) {
  for (const Dirac& dirac :
       {clover(links, {.mass = 0, .csw = 1.5}), wilson(links, {.mass = 0.2})}) {
    const LinearOperator balanced = dirac.balanced_schur(Sites::odd);
    const Field x = noise(balanced);
    Field expected = dirac.schur(Sites::odd)(x);
    dirac.divide_by_diagonal(expected);
    EXPECT_LT(relative_difference(balanced(x), expected), 1e-13);
    const double norm = norm2(expected)[0];
    EXPECT_NEAR(std::abs(dot(x, balanced(expected, Dagger::yes))[0] - norm), 0, 1e-13 * norm);
  }
}

TEST_F(Solve, ZeroSourcesAndSourcesOnOneParitySolve) {
  for (const Dirac& dirac : operators(links)) {
    const Solution nothing = solve(dirac, Field(links.lattice(), dirac.shape()));
    EXPECT_TRUE(nothing.report.converged());
    EXPECT_EQ(nothing.report.true_residual(), 0);
    EXPECT_EQ(norm2(nothing.field)[0], 0);

    const Field batch = noise(dirac, 4);
    for (Field& part :
         std::array{batch.slice(0).on(Sites::even), batch.slice(1), batch.slice(2).on(Sites::odd)})
      set_zero(part);
    const Solution solution = solve(dirac, batch);
    EXPECT_TRUE(solution.report.converged());
    EXPECT_EQ(norm2(solution.field)[1], 0);
    for (const int c : {0, 2, 3})
      EXPECT_LE(relative_difference(dirac(solution.field.slice(c)), batch.slice(c)), 1e-10);
    expect_solved(dirac, batch.slice(0), solve(dirac, batch.slice(0).on(Sites::odd)));
  }
}

TEST_F(Solve, ScalingTheSourceScalesTheSolution) {
  for (const Dirac& dirac : operators(links)) {
    for (const Precision precision : all_precisions) {
      const Field plain = solve(dirac, noise(dirac), {.inner_precision = precision}).field;
      for (const double scale : {0x1p-100, 0x1p100}) {
        Field source = noise(dirac);
        axpby(scale, source, 0, source);
        Solution scaled = solve(dirac, source, {.inner_precision = precision});
        expect_solved(dirac, source, scaled);
        axpby(1 / scale, scaled.field, 0, scaled.field);
        EXPECT_LT(relative_difference(scaled.field, plain), 1e-13) << name(precision);
      }
    }
  }
}

TEST_F(Solve, ColumnsThatFinishAtDifferentTimesKeepTheirPlaces) {
  const LinearOperator op = hisq(links, {.mass = 0.05}).schur();
  const Field source = noise(op, 5);
  // Repeated application leaves mostly the top of the spectrum, which converges sooner.
  for (const auto& [c, powers] : {std::pair{0, 60}, {3, 20}}) {
    Field column = source.slice(c);
    for (int i = 0; i < powers; ++i) assign(column, op(column));
  }
  const Solution solution = solve(op, source);
  expect_solved(op, source, solution);
  EXPECT_LT(solution.report.columns[0].iterations, solution.report.columns[1].iterations);
}

TEST_F(Solve, AnIterationLimitIsReportedWithTheTrueResidual) {
  for (const Dirac& dirac : operators(links)) {
    const Field source = noise(dirac);
    const auto [x, report] = solve(dirac, source, {.max_iterations = 5});
    EXPECT_EQ(name(report.columns[0].status), "iteration-limit");
    EXPECT_EQ(report.iterations(), 5);
    EXPECT_NEAR(report.true_residual() / relative_difference(dirac(x), source), 1, 1e-10);
  }
}

TEST_F(Solve, AnUnreachableToleranceStagnatesNearTheRoundingLimit) {
  for (const Dirac& dirac : operators(links)) {
    for (const Solver solver : {Solver::automatic, Solver::cg, Solver::bicgstab}) {
      const SolveReport report =
          solve(dirac, noise(dirac), {.tolerance = 1e-25, .solver = solver}).report;
      EXPECT_EQ(name(report.columns[0].status), "stagnated") << name(solver);
      EXPECT_LT(report.true_residual(), 1e-13) << name(solver);
      EXPECT_LT(report.iterations(), 5000) << name(solver);
    }
  }
}

TEST_F(Solve, ANanSpoilsOnlyItsOwnColumn) {
  for (const Dirac& dirac : operators(links)) {
    Field source = noise(dirac, 2);
    Values values = source.download();
    if (links.context().communicator().rank() == 0) values[1] = NAN;
    source.upload(values);
    const auto [x, report] = solve(dirac, source);
    EXPECT_EQ(name(report.columns[0].status), "not-finite");
    EXPECT_EQ(name(report.columns[1].status), "converged");
    EXPECT_FALSE(report.converged());
    EXPECT_LE(relative_difference(dirac(x.slice(1)), source.slice(1)), 1e-10);
  }
}

TEST_F(Solve, ASingularOperatorIsNamedAsSuch) {
  const GaugeField unit(links.lattice());
  for (const Dirac& dirac :
       {wilson(unit, {.boundary = periodic}), staggered(unit, {.boundary = periodic})}) {
    const SolveReport report = solve(dirac, noise(dirac)).report;
    EXPECT_EQ(name(report.columns[0].status), "singular");
    EXPECT_LT(report.iterations(), 10000);
  }
}

TEST_F(Solve, OperatorsWithNoEvenOddFormStillSolve) {
  const GaugeField unit(links.lattice());
  for (const Dirac& dirac : {hisq(links, {.mass = 0}), wilson(unit, {.mass = -4})}) {
    EXPECT_FALSE(dirac.reducible());
    expect_solved(dirac, noise(dirac), solve(dirac, noise(dirac)));
  }
}

TEST_F(Solve, RecoversTheDigitsThatTheEvenOddFormLosesAtATinyMass) {
  const Dirac dirac = staggered(GaugeField(links.lattice()), {.mass = 1e-4, .boundary = periodic});
  const Field source = point_source(dirac);
  expect_solved(dirac, source, solve(dirac, source));
}

TEST_F(Solve, FallsBackToCgWhereBicgstabFails) {
  const Dirac indefinite = wilson(links, {.mass = -1.8});
  const Solution solution = solve(indefinite, noise(indefinite));
  expect_solved(indefinite, noise(indefinite), solution);
  EXPECT_EQ(name(solution.report.solver), "cg");
}

TEST_F(Solve, SolvingWithAThenBThenAGivesTheSameBits) {
  const std::vector<Dirac> a = operators(links);
  const std::vector<Dirac> b = operators(thermalised(links.context(), 2));
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Field source = noise(a[i]);
    const Values first = solve(a[i], source).field.download();
    expect_solved(b[i], source, solve(b[i], source));
    EXPECT_TRUE(solve(a[i], source).field.download() == first);
  }
}

TEST_F(Solve, ABatchTooLargeForTheMemoryIsSplit) {
  constexpr int columns = 24;
  const std::size_t column_bytes = volume(links.lattice().geometry().local_extents()) * 192;
  const Context small = test_context({.memory = {.limit = (2 * columns + 40) * column_bytes}});
  const Dirac dirac = wilson(thermalised(small, 1), {.mass = 2});
  const Field source = gaussian_noise(dirac.lattice(), dirac.shape(Precision::f64, columns), 1);
  expect_solved(dirac, source, solve(dirac, source));

  Solution joined{Field(source.lattice(), source.shape())};
  int batches = 0;
  joined.report = solve_by_batch(dirac, source, [&](const Field& part, int first) {
    Field place = joined.field.slice(first, part.columns());
    assign(place, part);
    ++batches;
  });
  expect_solved(dirac, source, joined);
  EXPECT_GT(batches, 1);
}

TEST_F(Solve, EachColumnOfAWideBatchKeepsItsOwnScale) {
  const Dirac dirac = staggered(links, {.mass = 0.5});
  Field source = noise(dirac, 19);
  Values scales;
  for (int c = 0; c < source.columns(); ++c) scales.emplace_back(std::pow(10.0, 9 * c - 80));
  axpby(scales, source, Values(scales.size()), source);
  for (const Solver solver : {Solver::cg, Solver::bicgstab})
    expect_solved(dirac, source, solve(dirac, source, {.solver = solver}));
}

TEST_F(Solve, RefusesBadOptionsAndSources) {
  const Dirac dirac = wilson(links, {});
  Field source = noise(dirac);
  EXPECT_THAT([&] { (void)solve(dirac, source, {.tolerance = 0}); }, refuses_naming("tolerance"));
  EXPECT_THAT([&] { (void)solve(dirac, source.to(Precision::f32)); },
              refuses_naming("f32", "f64", "solve_test.cpp"));
  EXPECT_THAT([&] { point_source(dirac, {0, 0, 0, 8}); }, refuses_naming("outside"));
  axpby(1e-200, source, 0, source);
  EXPECT_THAT([&] { (void)solve(dirac, source); }, refuses_naming("rescale"));
}

TEST_F(Solve, TheFreePionMovesWithItsSource) {
  const Dirac dirac = staggered(GaugeField(links.lattice()), {.mass = 0.2});
  const std::vector<double> at_origin = pion(solve(dirac, point_source(dirac)).field);
  const std::vector<double> moved = pion(solve(dirac, point_source(dirac, {1, 2, 7, 5})).field);
  for (int t = 0; t < 8; ++t) EXPECT_NEAR(moved[(t + 5) % 8], at_origin[t], 1e-10 * at_origin[0]);
}

}  // namespace
}  // namespace quarkline
