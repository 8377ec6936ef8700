#include "quarkline/algebra/random.hpp"

#include <gtest/gtest.h>

#include <set>

#include "quarkline/gauge/heatbath_kernel.hpp"

namespace quarkline {
namespace {

TEST(RandomStream, EveryPartOfTheCounterGivesAnotherStream) {
  std::set<double> seen;
  int drawn = 0;
  for (const std::uint64_t seed : {1ULL, 1 + (1ULL << 32)}) {
    for (const std::uint64_t site : {5ULL, 5 + (1ULL << 31), 5 + (1ULL << 32)}) {
      for (const RandomUse use : {RandomUse::noise, RandomUse::heatbath}) {
        for (const std::uint32_t round_and_part : {0, 1, 2, 3}) {
          RandomStream stream(seed, site, use, round_and_part / 2, round_and_part % 2);
          for (int draw = 0; draw < 3; ++draw, ++drawn) seen.insert(stream.uniform()[0]);
        }
      }
    }
  }
  EXPECT_EQ(seen.size(), drawn);
}

TEST(RandomStream, HeatbathDrawsHaveTheMeanOfTheirWeight) {
  constexpr int draws = 200000;
  for (const double alpha : {0.0, 0.5, 1.99, 2.01, 12.0}) {
    double sum = 0;
    for (int i = 0; i < draws; ++i) {
      RandomStream stream(3, i, RandomUse::heatbath, 0);
      sum += draw_su2(stream, alpha).a.re;
    }
    const double expected =
        alpha == 0 ? 0 : std::cyl_bessel_i(2, alpha) / std::cyl_bessel_i(1, alpha);
    EXPECT_NEAR(sum / draws, expected, 4 * 0.5 / std::sqrt(draws)) << alpha;
  }
}

}  // namespace
}  // namespace quarkline
