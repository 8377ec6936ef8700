#include <unistd.h>

#include "multigrid/fixture.hpp"
#include "quarkline/io/multigrid_file.hpp"
#include "quarkline/lattice/time_slices.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/inverse.hpp"

namespace quarkline {
namespace {

using testing::HasSubstr;

TEST_F(Multigrids, ConvergesQuicklyOnTwoLevelsAndOnThree) {
  const int krylov = solve(light, noise(), {.solver = Solver::bicgstab}).report.iterations();
  for (const int levels : {2, 3}) {
    const Multigrid multigrid(light, {.levels = levels, .blocks = {{2, 2, 2, 2}}});
    EXPECT_LT(expect_solved_by(multigrid, light, levels), krylov / 6) << levels;
  }
}

TEST_F(Multigrids, ConvergesWithDefaultBlocksOnExtentsOf18And20And28) {
  if (context.communicator().size() > 1) GTEST_SKIP() << "one rank is enough";
  for (const Coordinates& size : {Coordinates{18, 4, 2, 2}, {2, 20, 4, 2}, {4, 2, 2, 28}}) {
    GaugeField rough(Lattice(context, size));
    heatbath(rough, {.sweeps = 2});
    const Dirac dirac = clover(rough, {.mass = light_mass, .csw = 1.769});
    const Field source = gaussian_noise(rough.lattice(), {}, 1);
    const Solution solution = solve(dirac, source, {.solver = Solver::multigrid});
    expect_solved(dirac, source, solution);
    EXPECT_EQ(name(solution.report.solver), "multigrid");
    EXPECT_LT(solution.report.iterations(), 20) << to_string(size);
  }
}

/// On a GPU, the later uses of each batch size are replays of a graph.
TEST_F(Multigrids, ACycleKeepsNothingFromOneUseToTheNext) {
  if (shares_a_gpu()) GTEST_SKIP() << "too slow for ranks that share a GPU";
  const LinearOperator cycle =
      Multigrid(light, {.levels = 3, .blocks = {{2, 2, 2, 2}}, .refinements = 0}).cycle();
  const Field r = noise(2).on(Sites::even).copy();
  const Values first = cycle(r).download();
  Field spoilt = noise(3).on(Sites::even).copy();
  axpby(NAN, spoilt, 0, spoilt);
  for (int use = 0; use < 2; ++use) {
    EXPECT_TRUE(std::isnan(norm2(cycle(spoilt))[0]));
    EXPECT_EQ(cycle(r).download(), first);
  }
}

TEST_F(Multigrids, OneSetUpServesOtherMassesTwistsAndActions) {
  if (shares_a_gpu()) GTEST_SKIP() << "too slow for ranks that share a GPU";
  const Multigrid multigrid(light);
  const Solution first = solve(light, noise(), {.multigrid = &multigrid});
  for (const Dirac& other : {twisted(links, {.mass = light_mass, .mu = 0.005, .csw = 1.769}),
                             twisted(links, {.mass = light_mass, .mu = -0.005, .csw = 1.769}),
                             twisted(links, {.mass = -0.7, .mu = 0.1}), wilson(links, {.mass = 1})})
    EXPECT_LE(expect_solved_by(multigrid, other), 2 * first.report.iterations());
  EXPECT_EQ(solve(light, noise(), {.multigrid = &multigrid}).field.download(),
            first.field.download());
}

TEST_F(Multigrids, TakesZeroAndScaledColumnsAndServesAnInverse) {
  if (shares_a_gpu()) GTEST_SKIP() << "too slow for ranks that share a GPU";
  Field source = noise(3);
  const Values scales{std::ldexp(1, -100), 0, std::ldexp(1, 100)};
  axpby(scales, source, Values(3), source);
  const auto [x, report] = solve(light, source, {.solver = Solver::multigrid});
  EXPECT_TRUE(report.converged());
  EXPECT_EQ(name(report.solver), "multigrid");
  EXPECT_EQ(norm2(x)[1], 0);
  for (const int c : {0, 2})
    EXPECT_LE(relative_difference(light(x.slice(c)), source.slice(c)), 1e-10);

  const LinearOperator solver = inverse(light, {.solver = Solver::multigrid});
  EXPECT_LE(relative_difference(light(solver(noise(), Dagger::yes), Dagger::yes), noise()), 1e-10);
}

TEST_F(Multigrids, ResolvesAHeavyQuarkFarFromItsSource) {
  if (shares_a_gpu()) GTEST_SKIP() << "too slow for ranks that share a GPU";
  const Dirac heavy = wilson(GaugeField(Lattice(context, {2, 2, 2, 64})), {.mass = 3});
  const Field source = point_source(heavy).slice(0);
  const auto by_slice = [&](Solver solver) {
    return norm2_by_time_slice(solve(heavy, source, {.solver = solver}).field);
  };
  const std::vector<double> expected = by_slice(Solver::bicgstab);
  EXPECT_LT(expected[30], 1e-30 * expected[0]);
  for (int t = 0; const double norm : by_slice(Solver::multigrid)) {
    EXPECT_NEAR(norm, expected[t], 1e-8 * expected[t]) << t;
    ++t;
  }
}

TEST_F(Multigrids, ChecksParametersBeforeAnyWork) {
  int progress = 0;
  const GaugeField unit(
      Lattice(test_context({.progress = [&](std::string_view, double) { ++progress; }}), extents));
  const Dirac dirac = wilson(unit, {});
  const auto refuses = [&](const MultigridOptions& options, const char* cause) {
    EXPECT_THAT([&] { return Multigrid(dirac, options); }, refuses_naming(cause));
  };
  const Coordinates block{2, 2, 2, 2};
  refuses({.blocks = {{3, 2, 2, 2}}}, "extent in x must be at least 2 and divide 4");
  refuses({.blocks = {{2, 0, 2, 2}}}, "extent in y");
  refuses({.blocks = {block, {1, 1, 3, 1}}}, "level 2");
  refuses({.blocks = {block, {1, 1, 1, 1}}}, "one site");
  refuses({.levels = 2, .blocks = {block, block}}, "too many");
  refuses({.levels = 4}, "2 or 3 levels");
  refuses({.vectors = 20}, "multiple of 8");
  refuses({.refinements = -1}, "refinements");
  refuses({.smoothing_steps = 0}, "smoothing steps");
  refuses({.coarse_tolerance = NAN}, "coarse tolerance");
  EXPECT_THAT([&] { return Multigrid(staggered(unit, {})); }, refuses_naming("Wilson"));
  const Field source(unit.lattice(), dirac.shape());
  EXPECT_THAT([&] { return solve(dirac, source, {.tolerance = 0, .solver = Solver::multigrid}); },
              refuses_naming("tolerance"));
  EXPECT_THAT([&] { return solve(normal(dirac), source, {.solver = Solver::multigrid}); },
              refuses_naming("Dirac operator"));
  EXPECT_EQ(progress, 0);
}

TEST_F(Multigrids, AFailedSetUpOrAStalledSolveFallsBackAndSaysSo) {
  if (shares_a_gpu()) GTEST_SKIP() << "too slow for ranks that share a GPU";
  const GaugeField tiny = tiny_links(context);
  const Field source = gaussian_noise(tiny.lattice(), {}, 1);
  for (const auto& [mass, message] :
       {std::pair{-4.0, "set-up failed: the operator has no even-odd form"},
        {-2.5, "multigrid has stalled"}}) {
    log.clear();
    const Dirac dirac = twisted(tiny, {.mass = mass, .mu = mass == -4 ? 1e-9 : 0.05});
    const Solution solution =
        solve(dirac, source, {.tolerance = 1e-3, .solver = Solver::multigrid});
    expect_solved(dirac, source, solution, 1e-3);
    EXPECT_EQ(name(solution.report.solver), "cg");
    EXPECT_THAT(log, HasSubstr(message));
  }
}

TEST_F(Multigrids, UselessVectorsCostNoAccuracy) {
  if (context.communicator().size() > 1) GTEST_SKIP() << "one rank is enough";
  const Field junk = gaussian_noise(links.lattice(), light.schur().shape(Precision::f32, 8), 1);
  const Multigrid multigrid(light, junk, {.smoothing_steps = 1});
  const Solution solution = solve(light, noise(2), {.multigrid = &multigrid});
  expect_solved(light, noise(2), solution);
  EXPECT_EQ(name(solution.report.solver), "bicgstab");
  EXPECT_THAT(Multigrid(light, Field(junk.lattice(), junk.shape())).failure(),
              HasSubstr("coarse levels are not finite"));
}

TEST_F(Multigrids, RefreshesFollowTheLinksInFlatMemory) {
  if (context.communicator().size() > 1) GTEST_SKIP() << "one rank is enough";
  GaugeField changing = tiny_links(context);
  const auto dirac = [&] { return wilson(changing, {.mass = -0.6}); };
  const MultigridOptions small{.vectors = 8, .smoothing_steps = 2};
  Multigrid multigrid(dirac(), small);
  const auto memory = [&] { return context.device().used_bytes() + context.device().idle_bytes(); };
  int sweeps = 10;
  const auto change_and_refresh_ten_times = [&] {
    heatbath(changing, {.sweeps = 1, .first_sweep = ++sweeps});
    for (int refresh = 0; refresh < 10; ++refresh) multigrid = multigrid.refreshed(dirac());
    context.queue().wait();
  };
  for (int change = 0; change < 2; ++change) change_and_refresh_ten_times();
  const std::size_t early = memory();
  for (int change = 2; change < 10; ++change) change_and_refresh_ten_times();
  EXPECT_EQ(memory(), early);

  // Two set-ups of equal quality can differ by three iterations on one field.
  constexpr int fields = 5;
  const Field source = gaussian_noise(changing.lattice(), {}, 1);
  const auto iterations = [&](const Multigrid& with) {
    return solve(dirac(), source, {.multigrid = &with}).report.iterations();
  };
  double mean_excess = 0;
  for (int field = 0; field < fields; ++field) {
    change_and_refresh_ten_times();
    mean_excess += (iterations(multigrid) - iterations(Multigrid(dirac(), small))) / double{fields};
  }
  EXPECT_LE(mean_excess, 2);
}

TEST_F(Multigrids, IsSavedAndLoadedOnAnyRankGrid) {
  std::array owner{static_cast<double>(getpid())};
  context.communicator().maximum(owner);
  const std::filesystem::path path =
      std::filesystem::path(testing::TempDir()) / ("multigrid-" + std::to_string(owner[0]));
  const Multigrid multigrid(light, {.vectors = 8, .refinements = 1});
  write_multigrid(multigrid, path);
  const Multigrid loaded = read_multigrid(light, path);
  EXPECT_EQ(loaded.cycle()(noise().on(Sites::even)).download(),
            multigrid.cycle()(noise().on(Sites::even)).download());
  const Multigrid whole = read_multigrid(wilson(thermalised(alone(), 1), {}), path);
  EXPECT_EQ(box_of(whole.vectors(), links.lattice().geometry()), multigrid.vectors().download());

  EXPECT_THAT([&] { return read_multigrid(wilson(tiny_links(context), {}), path); },
              refuses_naming(path.string(), "4x4x8x8", "4x4x4x4"));
  write_field(noise(), path, {.overwrite = true});
  EXPECT_THAT([&] { return read_multigrid(light, path); }, refuses_naming("no multigrid set-up"));
  context.communicator().maximum(owner);
  if (context.communicator().rank() == 0) std::filesystem::remove(path);
}

}  // namespace
}  // namespace quarkline
