#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace quarkline::cli {
namespace {

using HmcCommand = Program;

TEST_F(HmcCommand, GivesTheSameBytesHoweverOftenItIsKilled) {
  const std::string job = R"(
lattice = [2, 2, 2, 4]
seed = 3
trajectories = 12
warm_up = 2
save_every = 3
gauge = { action = "wilson", beta = 5.6 }
quarks.q = { action = "wilson", mass = 1, flavours = 2 }
integrator.steps = 3)";
  write("whole.toml", "output = 'whole'" + job);
  write("broken.toml", "output = 'broken'" + job);
  EXPECT_THAT(run("hmc whole.toml --json").out, testing::HasSubstr("\"trajectories\": 12"));
  const Outcome outcome = run_through_kills("hmc broken.toml");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Outcome difference = shell("diff -r whole broken");
  EXPECT_EQ(difference.status, 0) << difference.out;
  EXPECT_GT(read("broken/cfg.12.nersc").size(), 32 * 4 * 12 * 8);

  // What a kill leaves just after the last file has got its name, which a timer seldom hits.
  ASSERT_EQ(shell("ln broken/cfg.12.nersc broken/quarkline-036b89fe-0.partial").status, 0);
  EXPECT_EQ(run("hmc broken.toml").status, 0);
  EXPECT_EQ(shell("diff -r whole broken").out, "");

  write("stuck.toml", "output = 'stuck'\nsolver.max_iterations = 1" + job);
  EXPECT_EQ(run("hmc stuck.toml").status, 1);
}

}  // namespace
}  // namespace quarkline::cli
