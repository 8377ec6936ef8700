#include "quarkline/solve/multigrid/on_demand.hpp"

#include "multigrid/fixture.hpp"
#include "quarkline/solve/system.hpp"

namespace quarkline {
namespace {

TEST_F(Multigrids, PaysOnlyForLongSolves) {
  const Dirac large = wilson(GaugeField(Lattice(context, {16, 16, 16, 16})), {});
  EXPECT_TRUE(may_turn_to_multigrid(large, {}));
  EXPECT_FALSE(may_turn_to_multigrid(large, {.solver = Solver::bicgstab}));
  EXPECT_FALSE(may_turn_to_multigrid(light, {}));
  const bool on_cpu = context.device().backend() == Backend::cpu;  // A GPU needs more sites.
  const auto pays = [&](const Outlook& outlook) {
    return MultigridOnDemand(large, {}).pays(outlook);
  };
  EXPECT_FALSE(pays({.iterations = 12 * 300, .decades = 12 * 10}));
  EXPECT_FALSE(pays({.iterations = 1000, .decades = 10}));
  EXPECT_EQ(pays({.iterations = 12 * 1000, .decades = 12 * 10}), on_cpu);

  MultigridOnDemand in_parts(large, {});
  for (int part = 0; part < 2; ++part) {
    for (const double left : {1.0, 0.9, 0.8, 0.1})
      EXPECT_FALSE(in_parts.pays({.iterations = 1000 * left, .decades = 10 * left})) << part;
  }
  EXPECT_EQ(in_parts.pays({.iterations = 1000, .decades = 10}), on_cpu);
}

TEST_F(Multigrids, TheBatchesOfASolveShareOneSetUp) {
  if (context.communicator().size() > 1) GTEST_SKIP() << "one rank is enough";
  int set_ups = 0;
  const GaugeField tiny =
      tiny_links(test_context({.progress = [&](std::string_view task, double done) {
        set_ups += task == "multigrid set-up" && done == 1 ? 1 : 0;
      }}));
  const Dirac dirac = wilson(tiny, {.mass = 0.5});
  const SolveOptions options{.solver = Solver::multigrid};
  const System system(dirac, options);
  const Field b = gaussian_noise(tiny.lattice(), dirac.shape(Precision::f64, 2), 1);
  const Field x(b.lattice(), b.shape());
  for (const int c : {0, 1}) {
    Field column = x.slice(c);
    const std::vector goals = goals_for(norms(b.slice(c)), 1e-6);
    EXPECT_TRUE(system.slice(c, 1).solve(column, b.slice(c), goals, options).report.converged());
  }
  EXPECT_EQ(set_ups, 1);

  MultigridOnDemand automatic(dirac, {});
  const Outlook short_solve{.iterations = 400, .decades = 10, .columns = 1};
  EXPECT_FALSE(automatic.pays(short_solve));
  EXPECT_TRUE(automatic.with_cycle({}).preconditioner.has_value());
  EXPECT_EQ(automatic.pays(short_solve), context.device().backend() == Backend::cpu);
}

TEST_F(Multigrids, AKrylovSolveForecastsItsRestAndGivesWay) {
  const auto run = [&](const GivesWay& gives_way) {
    Field b = noise().on(Sites::even).copy();
    Field x(b.lattice(), b.shape());
    const std::array target{1e-8 * norms(b)[0]};
    return solve_reliably(light.schur(), x, b, target, {.solver = Solver::bicgstab}, {}, gives_way);
  };
  Outlook last;
  const SolveReport halfway = run([&](const Outlook& now) { return (last = now).decades < 4; });
  EXPECT_EQ(name(halfway.columns[0].status), "stagnated");
  const int rest = run({}).iterations() - halfway.iterations();
  EXPECT_GT(last.iterations, rest / 4);
  EXPECT_LT(last.iterations, rest * 4);
}

}  // namespace
}  // namespace quarkline
