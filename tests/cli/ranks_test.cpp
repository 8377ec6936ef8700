#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace quarkline::cli {
namespace {

using nlohmann::json;

class OnRanks : public Program {
 public:
  void SetUp() override {
    if constexpr (QUARKLINE_HAS_MPI == 0) GTEST_SKIP() << "this build has no MPI";
  }

  void expect_said_once(const std::string& command, int status, const std::string& cause) const {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    EXPECT_EQ(outcome.err.find(cause), outcome.err.rfind(cause)) << outcome.err;
  }
};

TEST_F(OnRanks, GenerateWritesTheSameBytesOnEveryGrid) {
  const std::string generate = "generate field --force --dims 4,4,4,8 --beta 6 --sweeps 2";
  ASSERT_EQ(run(generate).status, 0);
  const std::string on_one_rank = read("field");
  for (const auto& [count, grid] : {std::pair{1, "1,1,1,1 --partition xyzt"},
                                    {2, "2,1,1,1"},
                                    {2, "1,1,1,2"},
                                    {4, "1,2,2,1"},
                                    {4, "1,1,1,4"}}) {
    write("field", "");
    const Outcome outcome = shell(fmt::format("on_ranks {} {} --ranks {}", count, generate, grid));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(read("field") == on_one_rank) << grid;
  }
}

TEST_F(OnRanks, PropagatorPrintsOneObjectWithTheSameCorrelator) {
  generate_field();
  const std::string solve = "propagator field --action clover --mass 0.1 --csw 1 --json";
  const json one = json::parse(run(solve).out);
  const json two = json::parse(shell("on_ranks 2 " + solve).out);
  EXPECT_EQ(two.at("ranks"), json({1, 1, 1, 2}));
  for (int t = 0; t < 4; ++t) EXPECT_NEAR(two.at("pion").at(t), one.at("pion").at(t), 1e-9);
}

TEST_F(OnRanks, AnErrorThatAllShareIsPrintedOnce) {
  expect_said_once("on_ranks 4 info --colour", 2, "--colour");
  expect_said_once("on_ranks 4 inspect nowhere", 2, "nowhere");
  expect_said_once("on_ranks 2 verify --dims 4,4,4,5", 2, "4x4x4x5");
}

// The launcher's colon gives the last rank arguments of its own.
TEST_F(OnRanks, AnErrorOnOneRankEndsTheJobWithItsMessage) {
  generate_field();
  const std::string solve = "propagator field --action wilson --mass 0.1";
  expect_said_once(
      fmt::format("on_ranks 1 {0} : -n 1 '{1}' {0} --memory-limit 1M", solve, QUARKLINE_PROGRAM), 2,
      "rank 1 failed: out of");
}

}  // namespace
}  // namespace quarkline::cli
