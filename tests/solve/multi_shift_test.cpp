#include "quarkline/solve/multi_shift.hpp"

#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/domain_walls.hpp"
#include "quarkline/solve/multi_shift_cg.hpp"
#include "quarkline/solve/shifted.hpp"
#include "solve/fixture.hpp"

namespace quarkline {
namespace {

class MultiShift : public Solve {
 protected:
  const LinearOperator op = staggered(links, {.mass = 0.1}).schur();
};

TEST_F(MultiShift, AShiftIsAHeavierMass) {
  const Field x = noise(op, 2);
  const LinearOperator heavier = staggered(links, {.mass = 0.6}).schur();
  EXPECT_LT(relative_difference(shifted(op, 4 * (0.36 - 0.01))(x), heavier(x)), 1e-14);
}

TEST_F(MultiShift, EveryShiftReachesItsOwnToleranceInEveryPrecision) {
  const std::vector<Shift> shifts{{3, 1e-13}, 0.01, {0.2, 1e-4}, 100, 0.01};
  const Field source = noise(op);
  for (const Precision precision : all_precisions) {
    SCOPED_TRACE(name(precision));
    const std::vector<Solution> solutions =
        solve_shifted(op, source, shifts, {.inner_precision = precision});
    ASSERT_EQ(solutions.size(), shifts.size());
    for (std::size_t s = 0; s < shifts.size(); ++s)
      expect_solved(shifted(op, shifts[s].value), source, solutions[s],
                    shifts[s].tolerance.value_or(1e-10));
    EXPECT_LT(solutions[2].report.iterations(), solutions[1].report.iterations());
  }
}

// The later solves would hide a fault of the recurrence, at the cost of their time.
TEST_F(MultiShift, TheSharedKrylovSpaceAloneSolvesEveryShift) {
  for (const LinearOperator& positive : {op, normal(wilson(links, {.mass = 0.5}))}) {
    const std::array shifts{0.1, 0.5, 20.0};
    const Field source = noise(positive, 2);
    const Field x(links.lattice(), positive.shape(Precision::f64, 6));
    std::array parts{x.slice(0, 2), x.slice(2, 2), x.slice(4, 2)};
    const std::vector<int> iterations = MultiShiftCg(positive, Precision::f64, 2, shifts)
                                            .run(parts, source, std::vector(3, 1e-10), 1000);
    for (int s = 0; s < 3; ++s)
      EXPECT_LT(relative_difference(shifted(positive, shifts[s])(parts[s]), source), 1e-10);
    EXPECT_LT(iterations[2], iterations[0] / 2);
  }
}

TEST_F(MultiShift, OddColumnsLeaveTheOthersAlone) {
  Field source = noise(op, 5);
  for (int c = 1; const double scale : {0x1p-100, 0x1p100, 0.0, std::nan("")}) {
    Field column = source.slice(c++);
    axpby(scale, source.slice(0), 0, column);
  }
  const std::vector<Shift> shifts{0.5, 4};
  for (int s = 0; const Solution& solution : solve_shifted(op, source, shifts)) {
    expect_solved(shifted(op, shifts[s++].value), source.slice(0, 3), solution);
    EXPECT_EQ(name(solution.report.columns[3].status), "converged");
    EXPECT_EQ(norm2(solution.field)[3], 0);
    EXPECT_EQ(name(solution.report.columns[4].status), "not-finite");
  }
}

TEST_F(MultiShift, AShiftThatFailsSaysSoAndTheOthersConverge) {
  const LinearOperator singular =
      staggered(GaugeField(links.lattice()), {.boundary = periodic}).schur();
  const Field source = noise(op);
  const std::vector<Solution> solutions = solve_shifted(singular, source, {0, 1, {2, 1e-25}});
  EXPECT_EQ(name(solutions[0].report.columns[0].status), "singular");
  expect_solved(shifted(singular, 1), source, solutions[1]);
  EXPECT_EQ(name(solutions[2].report.columns[0].status), "stagnated");

  const std::vector<Solution> cut = solve_shifted(op, source, {0, 1000}, {.max_iterations = 20});
  EXPECT_EQ(name(cut[0].report.columns[0].status), "iteration-limit");
  EXPECT_EQ(cut[0].report.iterations(), 20);
  EXPECT_NEAR(cut[0].report.true_residual() / relative_difference(op(cut[0].field), source), 1,
              1e-10);
  expect_solved(shifted(op, 1000), source, cut[1]);
}

TEST_F(MultiShift, StaggeredMassesSolveTogetherOnOneParityOrBoth) {
  const Dirac dirac = staggered(links, {.mass = 0.3});
  const std::vector masses{1.5, 0.2, -0.3};
  for (const Field& source : std::array{noise(dirac), point_source(dirac)}) {
    for (int i = 0;
         const Solution& solution : solve_masses(dirac, source, masses, {.tolerance = 1e-8}))
      expect_solved(staggered(links, {.mass = masses[i++]}), source, solution, 1e-8);
  }
}

TEST_F(MultiShift, MassesAndDomainWallsTakeASourceOnOneParity) {
  const Dirac dirac = staggered(links, {.mass = 0.8});
  const Field source = noise(dirac);
  Field even = source.on(Sites::even);
  set_zero(even);
  expect_solved(dirac, source, solve_masses(dirac, source.on(Sites::odd), {2, 0.8})[1]);

  const Dirac walls =
      domain_wall(GaugeField(Lattice(alone(), {2, 2, 2, 4})), {.mass = 0.5, .ls = 2});
  const Field point = point_source(walls).slice(0);
  EXPECT_TRUE(solve_domain_walls(walls, point.on(Sites::even)).quark.download() ==
              solve(walls, point).field.download());
}

// The solutions take one field for each shift and source, and sharing a Krylov space as many again.
TEST_F(MultiShift, SourcesAndThenShiftsAreSplitWhereMemoryIsShort) {
  for (const auto& [sources, count] : {std::pair{12, 4}, {1, 48}}) {
    const auto make = [](const Context& context) {
      return staggered(GaugeField(Lattice(context, extents)), {.mass = 1}).schur();
    };
    const Context ample = alone();
    const LinearOperator sized = make(ample);
    const std::size_t operator_bytes = ample.device().used_bytes();
    const Field one(sized.lattice(), sized.shape());
    const std::size_t field_bytes = ample.device().used_bytes() - operator_bytes;

    const std::size_t limit = operator_bytes + (sources * (count + 1) + 32) * field_bytes;
    const LinearOperator tight =
        make(test_context({.communicator = Communicator(), .memory = {.limit = limit}}));
    const Field source = gaussian_noise(tight.lattice(), tight.shape(Precision::f64, sources), 1);
    std::vector<Shift> shifts;
    for (int s = count; s > 0; --s) shifts.emplace_back(s);
    for (int s = 0; const Solution& solution : solve_shifted(tight, source, shifts))
      expect_solved(shifted(tight, shifts[s++].value), source, solution);
  }
}

TEST_F(MultiShift, RefusesBadShiftsAndOperators) {
  const Dirac dirac = wilson(links, {});
  EXPECT_THAT([&] { (void)solve_shifted(dirac, noise(dirac), {0, 1}); },
              refuses_naming("positive"));
  EXPECT_THAT([&] { (void)solve_shifted(op, noise(op), {0, NAN}); }, refuses_naming("shift"));
  EXPECT_THAT([&] { (void)solve_shifted(op, noise(op), {0, {1, -1}}); },
              refuses_naming("tolerance"));
}

}  // namespace
}  // namespace quarkline
