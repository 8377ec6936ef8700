#include <fmt/core.h>
#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace quarkline::cli {
namespace {

class RunCommand : public Program {
 public:
  void SetUp() override {
    generate_field();
    ASSERT_EQ(shell("for n in 1 2 3 4; do cp field cfg.$n; done").status, 0);
  }

  void write_job(const std::string& output, const std::string& more = "") const {
    write("job.toml", fmt::format("output = '{}'\n{}\n", output, more) + R"(
configurations = "cfg.*"
quarks.q = { action = "wilson", mass = 1 }
sources.noise = { kind = "noise", time = 1, dilution.spin = true }
measurements.all = { kind = "mesons", quarks = "q", source = "noise", max_momentum_squared = 2 })");
  }
};

TEST_F(RunCommand, GivesTheSameBytesHoweverOftenItIsKilled) {
  write_job("whole");
  ASSERT_EQ(run("run job.toml").status, 0);

  write_job("broken");
  // A limit on the size of files stops it in the middle of a result, which no timer could.
  EXPECT_EQ(shell("ulimit -f 100; quarkline run job.toml").status, 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "broken/cfg.1.npz"));
  const Outcome outcome = run_through_kills("run job.toml");
  ASSERT_EQ(outcome.status, 0) << outcome.err;

  EXPECT_EQ(shell("diff -r whole broken").out, "");
  EXPECT_GT(read("broken/cfg.4.npz").size(), 256 * 19 * 4 * 16);

  // What a kill leaves just after a result has got its name, which a timer seldom hits.
  ASSERT_EQ(shell("ln broken/cfg.4.npz broken/quarkline-2f3ed76b-0.partial").status, 0);
  EXPECT_THAT(run("run job.toml --json").out, testing::ContainsRegex("\"skipped\": ?4"));
  EXPECT_EQ(shell("diff -r whole broken").out, "");
}

TEST_F(RunCommand, TellsAFailedSolveFromABadJob) {
  write_job("out", "solver.max_iterations = 2");
  const Outcome failed = run("run job.toml");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, testing::HasSubstr("4 of 4 configurations did not converge"));
  EXPECT_TRUE(std::filesystem::is_empty(folder / "out"));

  write_job("out", "solver.tolerence = 1e-8");
  const Outcome refused =
      QUARKLINE_HAS_MPI ? shell("on_ranks 2 run job.toml") : run("run job.toml");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("job.toml, line 2: unknown key 'tolerence'"));
}

}  // namespace
}  // namespace quarkline::cli
