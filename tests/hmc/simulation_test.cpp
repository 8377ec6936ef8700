// Job files, checkpoints and restarts.

#include "job/job_test.hpp"
#include "quarkline/job/hmc_log.hpp"

namespace quarkline {
namespace {

const std::string small_simulation = R"(output = "out"
lattice = [2, 2, 4, 4]
seed = 7
trajectories = 4
warm_up = 1
save_every = 2
[gauge]
action = "wilson"
beta = 5.6
[quarks.light]
action = "clover"
mass = 1
csw = 1
flavours = 2
[integrator]
length = 0.5
steps = [1, 2]
)";

class Simulations : public Jobs {
 public:
  HmcReport simulate(const std::string& text, const JobOptions& options = {}) const {
    write("job.toml", text);
    return run_hmc(context, folder / "job.toml", options);
  }
  static std::string with(const std::string& from, const std::string& to) {
    return replaced(small_simulation, from, to);
  }
  static std::string half() { return with("trajectories = 4", "trajectories = 2"); }
};

TEST_F(Simulations, FourTrajectoriesAreTwoARestartAndTwo) {
  const HmcReport whole = simulate(with("\"out\"", "\"whole\""));
  EXPECT_GT(whole.acceptance.value, 0);
  EXPECT_FALSE(read("whole/cfg.2.nersc") == read("whole/cfg.4.nersc"));

  simulate(half());
  EXPECT_EQ(simulate(small_simulation, {.check_only = true}).pending, 2);
  // As after a kill: the log is ahead of the checkpoint, and the configuration is not yet there.
  write("out/log.jsonl", read("out/log.jsonl") + R"({"trajectory":3,"del)");
  on_first([&] { std::filesystem::remove(folder / "out/cfg.2.nersc"); });
  EXPECT_EQ(simulate(small_simulation).plaquette.value, whole.plaquette.value);
  for (const std::string name : {"chain.checkpoint", "log.jsonl", "cfg.2.nersc", "cfg.4.nersc"}) {
    EXPECT_GT(read("whole/" + name).size(), 400);
    EXPECT_TRUE(read("out/" + name) == read("whole/" + name)) << name;
  }
}

TEST_F(Simulations, GoOnOnAnotherGrid) {
  write("whole.toml", with("\"out\"", "\"whole\""));
  write("half.toml", half());
  write("job.toml", small_simulation);
  on_first([&] {
    run_hmc(alone(), folder / "whole.toml");
    run_hmc(alone(), folder / "half.toml");
  });
  const Context split = test_context({.partition = {true, false, true, true}});
  run_hmc(split, folder / "job.toml");
  EXPECT_LT(relative_difference(read_gauge(split, folder / "out/cfg.4.nersc"),
                                read_gauge(split, folder / "whole/cfg.4.nersc")),
            1e-7);
}

TEST_F(Simulations, StartFromUnitLinksRandomOnesOrAFile) {
  const auto first_plaquette = [&](const std::string& start, const std::string& output) {
    const std::string job =
        replaced(with("trajectories = 4", "trajectories = 0"), "2, 2,", "4, 2,");
    simulate(replaced(job, "\"out\"", "'" + output + "'\nstart = '" + start + "'"));
    return inspect_gauge(context, folder / output / "chain.checkpoint").plaquette.mean();
  };
  EXPECT_EQ(first_plaquette("unit", "a"), 1);
  EXPECT_EQ(first_plaquette("cold", "a"), 1) << "the same chain";
  EXPECT_NEAR(first_plaquette("random", "b"), 0, 0.05);
  EXPECT_NEAR(first_plaquette("hot", "b"), 0, 0.05) << "the same chain";
  const double of_file = inspect_gauge(context, folder / "cfg.9").plaquette.mean();
  EXPECT_NEAR(first_plaquette("cfg.9", "c"), of_file, 1e-14);
  on_first([&] { std::filesystem::remove(folder / "cfg.9"); });
  EXPECT_NEAR(first_plaquette("cfg.9", "c"), of_file, 1e-14) << "a restart needs no start file";
}

TEST_F(Simulations, NeverMixChains) {
  simulate(half());
  EXPECT_THAT([&] { simulate(with("beta = 5.6", "beta = 5.7")); },
              refuses_naming("chain.checkpoint", "gauge.beta is 5.6 there and 5.7"));
  EXPECT_THAT([&] { simulate(with("[2, 2, 4, 4]", "[4, 4, 4, 4]")); }, refuses_naming("2x2x4x4"));
  EXPECT_THAT(
      [&] {
        const job::HmcLog of_another_run(folder / "out/log.jsonl");
        simulate(small_simulation);
      },
      refuses_naming("another run"));
  const std::string older = read("out/chain.checkpoint");
  EXPECT_EQ(simulate(with("[1, 2]", "[2, 1]")).trajectories, 4) << "the algorithm may be tuned";
  write("out/chain.checkpoint", older);
  EXPECT_THAT([&] { simulate(small_simulation); }, refuses_naming("cfg.4.nersc is later"));
  EXPECT_THAT([&] { simulate(small_job); }, refuses_naming("a job for run"));
  std::filesystem::remove(folder / "out/chain.checkpoint");
  EXPECT_THAT([&] { simulate(small_simulation); }, refuses_naming("checkpoint is missing"));
}

TEST_F(Simulations, TakeAListOfLoops) {
  const std::string listed = replaced(half(), "action = \"wilson\"", R"(action = "loops"
loops.square = { path = "xyXY", weight = 3.648 }
loops.long = { path = "xxyXXY", weight = -0.331 })");
  const std::string named = replaced(replaced(half(), "wilson", "iwasaki"), "\"out\"", "\"named\"");
  EXPECT_NEAR(simulate(listed).plaquette.value, simulate(named).plaquette.value, 1e-8);
  EXPECT_THAT([&] { simulate(replaced(listed, "xxyXXY", "xxxyXXXY")); },
              refuses_naming("gauge.loops.long.path is"));
  EXPECT_THAT([&] { simulate(replaced(listed, "xxyXXY", "xxyXY")); },
              refuses_naming("line 10: gauge.loops.long.path is wrong", "must close"));
}

TEST_F(Simulations, StopWhereTheyCannotBeExact) {
  EXPECT_THAT(simulate(small_simulation + "[solver]\nmax_iterations = 2").failure,
              testing::HasSubstr("trajectory 1 failed: a solve for 'light'"));
  for (const std::string range : {"[20, 500]", "[0.1, 20]"}) {
    const HmcReport report = simulate(
        replaced(with("flavours = 2", "flavours = 1\nspectrum = " + range), "\"out\"", "\"one\""));
    EXPECT_THAT(report.failure, testing::HasSubstr("the spectrum of 'light' reaches from"));
    EXPECT_EQ(report.trajectories, 0);
  }
}

TEST_F(Simulations, NameTheirMistakes) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"flavours", "flavors", "line 14: unknown key 'flavors'"},
      {"seed = 7", "", "seed is missing"},
      {"[2, 2, 4, 4]", "[3, 4, 4, 4]", "line 2: lattice is wrong"},
      {"[1, 2]", "[1, 0]", "steps must be from 1"},
      {"length", "scheme = 'omelian'\nlength", "did you mean 'omelyan'"},
      {"csw = 1", "csw = 1\nlevels = 2", "a level must be from 0 to 1"},
      {"csw = 1", "csw = 1\nhasenbusch = [0.5, 0.1]", "must ascend"},
      {"csw = 1", "csw = 1\ntime_boundary = 'open'", "no force for open boundaries"},
      {"\"wilson\"", "'loops'", "needs either 'weights' or tables"},
      {"seed", "start = 'warm'\nseed", R"(line 3: start needs "cold", "hot" or a gauge file)"},
      {"seed", "start = 'cfg.9'\nseed", "given as 'lattice' are 2x2x4x4"},
  };
  for (const auto& mistake : mistakes)
    EXPECT_THAT([&] { simulate(with(mistake[0], mistake[1])); }, refuses_naming(mistake[2]));
  context = test_context({.partition = {true, false, false, false}});
  EXPECT_THAT([&] { simulate(replaced(with("csw = 1", ""), "clover", "hisq")); },
              refuses_naming("at least 4"));
  EXPECT_FALSE(exists("out"));
}

TEST_F(Simulations, OfTheExamplesPassTheirChecks) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(QUARKLINE_EXAMPLES "/hmc")) {
    if (entry.path().extension() != ".toml") continue;
    EXPECT_GT(simulate(read(entry), {.check_only = true}).pending, 0) << entry;
    ++count;
  }
  EXPECT_GE(count, 4);
}

}  // namespace
}  // namespace quarkline
