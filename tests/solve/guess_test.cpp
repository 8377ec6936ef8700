#include "quarkline/solve/history.hpp"
#include "solve/fixture.hpp"

namespace quarkline {
namespace {

using Guess = Solve;

TEST_F(Guess, AGoodOneSavesIterationsAndABadOneCostsNone) {
  for (const Dirac& dirac :
       {clover(links, {.mass = 0.2, .csw = 1.5}), hisq(links, {.mass = 0.2})}) {
    const Field source = noise(dirac, 4);
    Solution plain = solve(dirac, source, {.tolerance = 5e-11});
    const Field rounded = plain.field.slice(1).to(Precision::f32);
    Field rough = plain.field.slice(1);
    assign(rough, rounded);
    Field bad = plain.field.slice(2, 2);
    axpby(Values{1e30, NAN}, bad, Values(2), bad);

    const Solution solution = solve_from(dirac, source, plain.field);
    expect_solved(dirac, source, solution);
    EXPECT_EQ(solution.report.columns[0].iterations, 0);
    EXPECT_LT(solution.report.columns[1].iterations, plain.report.iterations() / 2);
    EXPECT_LT(solution.report.iterations(), 1.2 * plain.report.iterations());
  }
}

TEST_F(Guess, AZeroSourceHasTheSolutionZeroWhateverTheGuess) {
  const Dirac dirac = wilson(links, {});
  const Solution solution = solve_from(dirac, Field(links.lattice(), dirac.shape()), noise(dirac));
  EXPECT_TRUE(solution.report.converged());
  EXPECT_EQ(norm2(solution.field)[0], 0);
  EXPECT_THAT([&] { (void)solve_from(dirac, noise(dirac), noise(dirac, 2)); },
              refuses_naming("2 f64", "guess_test.cpp"));
}

TEST_F(Guess, EachRememberedSolutionGainsAnOrderOfTheStep) {
  for (const bool positive : {true, false}) {
    SolutionHistory history(3);
    std::vector<double> residuals;
    for (int step = 0; step < 5; ++step) {
      const double mass = 0.5 + 0.005 * step;
      const LinearOperator op = positive ? staggered(links, {.mass = mass}).schur()
                                         : wilson(links, {.mass = mass}).schur();
      const Field source = noise(op, 2);
      const Field guess = history.guess(op, source);
      residuals.push_back(relative_difference(op(guess), source));
      history.remember(solve_from(op, source, guess).field);
    }
    EXPECT_EQ(history.size(), 3);
    EXPECT_EQ(residuals[0], 1);
    for (int step = 1; step < 4; ++step) EXPECT_LT(residuals[step], residuals[step - 1] / 50);
    EXPECT_LT(residuals[4], 2 * residuals[3]);
  }
}

TEST_F(Guess, RepeatedZeroAndNanSolutionsDoNoHarm) {
  const LinearOperator op = staggered(links, {.mass = 0.5}).schur();
  const Field x = noise(op);
  SolutionHistory history;
  for (const double scale : {1.0, 0.0, std::nan(""), 1.0, 0x1p-100}) {
    Field scaled = x.copy();
    axpby(scale, scaled, 0, scaled);
    history.remember(scaled);
  }
  EXPECT_LT(relative_difference(history.guess(op, op(x)), x), 1e-13);
  EXPECT_THAT([&] { history.remember(noise(op, 2)); }, refuses_naming("2 f64"));
}

}  // namespace
}  // namespace quarkline
