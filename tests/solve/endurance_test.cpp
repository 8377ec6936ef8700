#include <omp.h>

#include <cstdlib>
#include <random>

#include "quarkline/solve/multi_shift.hpp"
#include "solve/fixture.hpp"

// Results depend on nothing but the problem: not on what ran before, nor on how work is shared out.

namespace quarkline {
namespace {

std::vector<Dirac> heavy_operators(const GaugeField& links) {
  return {wilson(links, {.mass = 3}),
          clover(links, {.mass = 3, .csw = 1.2}),
          twisted(links, {.mass = 4, .mu = 1, .csw = 1}),
          twisted(links, {.mass = 4, .mu = 1, .epsilon = 0.5}),
          domain_wall(links, {.mass = 1, .ls = 2, .m5 = -2}),
          staggered(links, {.mass = 1}),
          asqtad(links, {.mass = 1}),
          hisq(links, {.mass = 1}),
          laplacian(links, {.mass = 2})};
}

/// One solve, with every choice drawn from the seed.
Values solve_at_random(const std::vector<Dirac>& actions, std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto any_of = [&](const auto& choices) { return choices[random() % choices.size()]; };
  const Dirac dirac = any_of(actions);
  const SolveOptions options{
      .tolerance = any_of(std::array{1e-3, 1e-6, 1e-10}),
      .solver = any_of(std::array{Solver::automatic, Solver::cg, Solver::bicgstab,
                                  Solver::bicgstab_l, Solver::gcr}),
      .inner_precision = any_of(std::array<std::optional<Precision>, 4>{
          std::nullopt, Precision::f64, Precision::f32, Precision::f16})};
  const int columns = any_of(std::array{1, 1, 1, 2, 3, 5});
  const Field source = gaussian_noise(dirac.lattice(), dirac.shape(Precision::f64, columns), seed);
  const bool has_other_masses = dirac.is_staggered() && random() % 4 == 0;
  const Solution solution = has_other_masses
                                ? std::move(solve_masses(dirac, source, {2, 1}, options)[1])
                                : solve(dirac, source, options);
  EXPECT_TRUE(solution.report.converged()) << seed;
  EXPECT_LE(relative_difference(dirac(solution.field), source), 1.001 * options.tolerance) << seed;
  return solution.field.download();
}

TEST(Endurance, AThousandMixedSolvesRepeatBitForBitInFlatMemory) {
  constexpr int different_solves = 500;
  const GaugeField links = random_gauge(Lattice(alone(), {2, 2, 2, 2}), 1);
  const std::vector<Dirac> actions = heavy_operators(links);
  const Device& device = links.context().device();
  const auto held = [&] { return device.used_bytes() + device.idle_bytes(); };

  std::vector<Values> solutions;
  std::size_t most_held = 0;
  for (int seed = 0; seed < different_solves; ++seed) {
    solutions.push_back(solve_at_random(actions, seed));
    most_held = std::max(most_held, held());
  }
  const std::size_t used = device.used_bytes();
  for (int seed = different_solves - 1; seed >= 0; --seed) {
    ASSERT_TRUE(solve_at_random(actions, seed) == solutions[seed]) << seed;
    ASSERT_EQ(device.used_bytes(), used) << seed;
    ASSERT_LT(held(), most_held + most_held / 4) << seed;
  }
}

TEST(LaunchShapes, TheNumberOfThreadsChangesNoBit) {
  std::vector<Values> results;
  // Without this variable, a device takes no more threads than there are cores.
  setenv("OMP_NUM_THREADS", "1", 0);
  const int usual = omp_get_max_threads();
  for (const int threads : {1, 3}) {
    omp_set_num_threads(threads);
    const Context context = test_context({.backend = Backend::cpu, .communicator = Communicator()});
    ASSERT_EQ(context.device().processors(), threads);
    const GaugeField links = thermalised(context, 1);
    Values& all = results.emplace_back();
    for (const Dirac& dirac : operators(links)) {
      const Field source = gaussian_noise(links.lattice(), dirac.shape(Precision::f64, 2), 1);
      const Values x = solve(dirac, source, {.tolerance = 1e-3}).field.download();
      all.insert(all.end(), x.begin(), x.end());
    }
  }
  omp_set_num_threads(usual);
  EXPECT_TRUE(results[0] == results[1]);
}

// A GPU's launches visit the sites forwards and backwards in turn.
TEST(LaunchShapes, NorDoesTheOrderOfTheSitesOrTheWidthOfASum) {
  const Dirac dirac = staggered(random_gauge(Lattice(alone(), extents), 1), {.mass = 1});
  const Field batch = gaussian_noise(dirac.lattice(), dirac.shape(Precision::f64, 37), 1);
  for (int c = 0; const double norm : norm2(batch)) EXPECT_EQ(norm2(batch.slice(c++))[0], norm);

  const Values first = solve(dirac, batch.slice(0)).field.download();
  for (int again = 0; again < 2; ++again) {
    if (again > 0) norm2(batch);  // One more launch.
    EXPECT_TRUE(solve(dirac, batch.slice(0)).field.download() == first);
  }
}

TEST(LaunchShapes, TheWidestBatchRuns) {
  const Dirac dirac = staggered(random_gauge(Lattice(alone(), {2, 2, 2, 2}), 1), {.mass = 1});
  constexpr int widest = 1 << 16;
  const LinearOperator op = dirac.schur();
  const Field in = gaussian_noise(op.lattice(), op.shape(Precision::f32, widest), 1);
  const Field out = op(in);
  EXPECT_LT(relative_difference(out.slice(widest - 1), op(in.slice(widest - 1))), 1e-6);
  EXPECT_EQ(norm2(out).back(), norm2(out.slice(widest - 1))[0]);
}

}  // namespace
}  // namespace quarkline
