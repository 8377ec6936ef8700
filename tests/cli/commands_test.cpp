#include <gmock/gmock.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace quarkline::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Commands : public Program {
 public:
  [[nodiscard]] json result_of(const std::string& arguments, int status = 0) const {
    const Outcome outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return json::parse(outcome.out);
  }
};

TEST_F(Commands, EachHasHelpWithAnExample) {
  for (const std::string command : {"info", "inspect", "convert", "generate", "propagator", "eigen",
                                    "flow", "run", "hmc", "verify", "bench"}) {
    EXPECT_THAT(run("--help").out, HasSubstr(command));
    const Outcome help = run(command + " --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Example:\n  quarkline " + command));
    EXPECT_THAT(help.out, HasSubstr("--json"));
  }
}

TEST_F(Commands, ResultsDependOnNoCacheAndNoneIsLeft) {
  generate_field();
  const auto correlator_with = [&](const std::string& home) {
    const Outcome outcome =
        shell("export CUDA_CACHE_DISABLE=1 HOME=" + home + " XDG_CACHE_HOME=" + home +
              "; quarkline propagator field --action hisq --mass 0.1 --json");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out).at("pion");
  };
  std::filesystem::create_directory(folder / "home");
  const json first = correlator_with(folder / "home");
  EXPECT_EQ(correlator_with(folder / "home"), first);
  EXPECT_EQ(correlator_with(folder / "field"), first) << "where nothing can be written";
  EXPECT_TRUE(std::filesystem::is_empty(folder / "home"));
}

TEST_F(Commands, LongWorkShowsAProgressBarAtATerminal) {
  const std::string file = folder / "field";
  int terminal = -1;
  const pid_t child = forkpty(&terminal, nullptr, nullptr, nullptr);
  if (child < 0) GTEST_SKIP() << "this system has no pseudo-terminals";
  if (child == 0) {
    alarm(60);  // The sweeps would take days.
    execl(QUARKLINE_PROGRAM, "quarkline", "generate", file.c_str(), "--dims=4,4,4,4", "--beta=6",
          "--sweeps=2e9", "--device=cpu", nullptr);
    _exit(1);
  }
  std::string screen;
  for (char c = 0; c != '%' && ::read(terminal, &c, 1) == 1;) screen += c;
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  close(terminal);
  EXPECT_THAT(screen, testing::ContainsRegex("heatbath \\[ +\\] +0%"));
}

TEST_F(Commands, InfoGivesAReasonForEachMissingCapability) {
  const json info = result_of("info");
  EXPECT_EQ(info.at("devices").at(0).at("backend"), "cpu");
  std::vector<std::string> names;
  for (const json& capability : info.at("capabilities")) {
    names.push_back(capability.at("name"));
    const std::string reason = capability.at("reason");
    EXPECT_EQ(capability.at("available"), reason.empty()) << capability;
  }
  EXPECT_THAT(names, testing::IsSupersetOf({"cuda", "mpi", "avx2", "avx512", "staged", "nccl"}));
}

TEST_F(Commands, BenchChecksAndTimesACaseOfEachKind) {
  const json names = result_of("bench --list").at("cases");
  EXPECT_THAT(names, testing::Contains(json{{"name", "hop/hisq/f16/32x12"}, {"unit", "us"}}));
  for (const std::string name :
       {"hop/hisq/f16/32x12", "halo/wilson/f32/32", "force/gauge/f64/32", "force/hisq/f64/32",
        "propagator/clover/24x48", "schur/mobius/f16/24", "twist/clover-doublet/f32/32",
        "cpu/hop/mobius/f32/16", "gauge/heatbath/f64/32", "gauge/flow-step/f64/32",
        "cpu/iteration/hisq-cg/16", "multigrid/solve/24x48"}) {
    const json result = result_of("bench --dims 4,4,4,4 --sweeps 5 " + name);
    EXPECT_TRUE(result.contains("commit") && result.contains("device"));
    EXPECT_GT(result.at("bandwidth_gb_s"), 0);
    ASSERT_EQ(result.at("cases").size(), 1);
    EXPECT_EQ(result.at("cases").at(0).at("name"), name);
    EXPECT_EQ(result.at("cases").at(0).at("correct"), true);
    EXPECT_GT(result.at("cases").at(0).at("value"), 0);
  }
  EXPECT_EQ(run("bench no/such/case").status, 2);
}

TEST_F(Commands, InspectReadsWhatGenerateWrote) {
  const json made = result_of("generate field --dims 4,2,4,6 --beta 6 --sweeps 5 --seed 3");
  const json found = result_of("inspect field");
  EXPECT_EQ(found.at("format"), "nersc");
  EXPECT_EQ(found.at("dims"), json({4, 2, 4, 6}));
  EXPECT_EQ(found.at("checksum"), "ok");
  EXPECT_NEAR(found.at("plaquette"), made.at("plaquette"), 1e-14);
  EXPECT_NEAR(found.at("plaquette"), 0.6, 0.05);
  EXPECT_LT(found.at("link_trace"), 1);
}

TEST_F(Commands, FlowMeasuresAtTheStartAndAfterEachStep) {
  generate_field();
  const json flowed = result_of("flow field --step 0.04 --to 0.1 --flow zeuthen");
  const json& steps = flowed.at("steps");
  ASSERT_EQ(steps.size(), 4);
  EXPECT_NEAR(steps[0].at("plaquette"), result_of("inspect field").at("plaquette"), 1e-14);
  EXPECT_EQ(steps[2].at("t"), 0.08);
  EXPECT_EQ(steps[3].at("t"), 0.1);
  EXPECT_LT(steps[3].at("energy_clover"), steps[0].at("energy_clover"));
  EXPECT_TRUE(steps[3].at("topological_charge").is_number());
  EXPECT_TRUE(flowed.at("t0").is_null() && flowed.at("w0").is_null());
  const Outcome refused = run("flow field --step 0.5 --to 1");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("unstable"));
}

TEST_F(Commands, GenerateReplacesAFileOnlyWhenForced) {
  generate_field();
  const std::string first = read("field");
  const std::string again = "generate field --dims 4,4,4,4 --beta 6 --sweeps 5 --seed 2";
  EXPECT_EQ(run(again).status, 2);
  EXPECT_TRUE(read("field") == first);
  EXPECT_EQ(run(again + " --force").status, 0);
  EXPECT_FALSE(read("field") == first);
}

TEST_F(Commands, JsonNumbersHaveSeventeenDigits) {
  generate_field();
  EXPECT_THAT(run("propagator field --action staggered --mass 0.1 --json").out,
              HasSubstr(R"("mass": 0.10000000000000001)"));
}

TEST_F(Commands, PropagatorReportsEveryColumn) {
  generate_field();
  for (const auto& [action, columns] : {std::pair{"wilson", 12},
                                        {"clover --csw 1.2", 12},
                                        {"staggered", 3},
                                        {"asqtad --u0 0.9", 3},
                                        {"hisq", 3},
                                        {"twisted-clover --csw 1 --mu 0.2", 12},
                                        {"twisted --mu 0.3 --epsilon 0.1", 24},
                                        {"wilson --anisotropy 2", 12},
                                        {"laplacian --dimensions 4", 3}}) {
    const json result = result_of(std::string("propagator field --mass 0.1 --action ") + action);
    EXPECT_EQ(result.at("converged"), true);
    EXPECT_LE(result.at("true_residual"), 1e-10);
    EXPECT_GT(result.at("iterations"), 0);
    EXPECT_GE(result.at("seconds"), 0);
    EXPECT_EQ(result.at("pion").size(), 4);
    EXPECT_EQ(result.at("columns").size(), columns);
  }
}

TEST_F(Commands, MultigridCanBeOverriddenSavedAndLoaded) {
  generate_field();
  const std::string light = "propagator field --action wilson --mass -0.3 ";
  const json saved = result_of(light + "--multigrid-vectors 16 --save-multigrid vectors");
  const json loaded = result_of(light + "--load-multigrid vectors --solver multigrid");
  EXPECT_EQ(loaded.at("solver"), "multigrid");
  EXPECT_EQ(loaded.at("multigrid_vectors"), 16);
  EXPECT_EQ(loaded.at("pion"), saved.at("pion"));
  EXPECT_THAT(run(light + "--save-multigrid vectors").err,
              HasSubstr("only with the option --force"));
  EXPECT_EQ(run(light + "--tolerance 0.1 --save-multigrid vectors --force").status, 0);
  EXPECT_THAT(run(light + "--multigrid-block 2,2,3,2").err, HasSubstr("extent in z"));
  EXPECT_EQ(run(light + "--multigrid-levels 2 --solver cg").status, 2);
}

TEST_F(Commands, DomainWallsGiveTheMidpointAndTheResidualMass) {
  ASSERT_EQ(run("generate field --dims 2,2,2,4 --beta 6 --sweeps 2 --seed 1").status, 0);
  const json result =
      result_of("propagator field --action mobius --mass 0.2 --ls 2 --b 1.5+0.25i,15e-1-2.5e-1i");
  EXPECT_EQ(result.at("b"), json({{1.5, 0.25}, {1.5, -0.25}}));
  EXPECT_EQ(result.at("c"), json({{0.5, 0.25}, {0.5, -0.25}}));
  EXPECT_NEAR(
      result.at("residual_mass").at(2).get<double>() * result.at("pion").at(2).get<double>(),
      result.at("midpoint").at(2), 1e-14);
}

// On unit links, the Laplacian's propagator is 1 / (m^2 + sum of 2 - 2 cos p) in momentum space.
TEST_F(Commands, BoundaryAnglesShiftTheMomenta) {
  ASSERT_EQ(run("generate unit --dims 2,2,2,2 --beta 6 --sweeps 0 --seed 1").status, 0);
  const std::array angles{0.25, -0.5, 1.0, 0.125};
  double expected = 0;
  for (int k = 0; k < 16; ++k) {
    double eigenvalue = 0.25;
    for (int mu = 0; mu < 4; ++mu)
      eigenvalue += 2 - 2 * std::cos(M_PI * ((k >> mu & 1) + angles[mu] / 2));
    expected += 3.0 / 16 / (eigenvalue * eigenvalue);
  }
  const std::vector<double> pion = result_of(
                                       "propagator unit --action laplacian --dimensions 4 --mass "
                                       "0.5 --boundary-angles 0.25,-0.5,1,0.125")
                                       .at("pion");
  EXPECT_NEAR((pion.at(0) + pion.at(1)) / expected, 1, 1e-9);
}

TEST_F(Commands, OpenBoundariesNeedASourceInside) {
  generate_field();
  const std::string solve =
      "propagator field --action clover --csw 1 --cf 1.1 --mass 0 --time-boundary open";
  EXPECT_THAT(run(solve).err, HasSubstr("time slice from 1 to 2"));
  const json pion = result_of(solve + " --source 0,0,0,1").at("pion");
  EXPECT_THAT(pion, testing::ElementsAre(0, testing::Gt(0), testing::Gt(0), 0));
}

TEST_F(Commands, KappaOnlySetsTheMass) {
  generate_field();
  EXPECT_EQ(result_of("propagator field --action wilson --kappa 0.125").at("pion"),
            result_of("propagator field --action wilson --mass 0").at("pion"));
}

TEST_F(Commands, OverridesChangeTheMethodAndNotTheAnswer) {
  generate_field();
  const std::string solve = "propagator field --action wilson --mass -0.25";
  const json usual = result_of(solve);
  const json forced = result_of(
      solve + " --solver cg --precision f64 --link-format full --partition xt --tolerance 1e-12");
  EXPECT_EQ(forced.at("solver"), "cg");
  EXPECT_EQ(forced.at("inner_precision"), "f64");
  EXPECT_LE(forced.at("true_residual"), 1e-12);
  EXPECT_NEAR(forced.at("pion").at(2), usual.at("pion").at(2), 1e-9);
  EXPECT_NE(result_of(solve + " --time-boundary periodic").at("pion"), usual.at("pion"));
}

TEST_F(Commands, AnUnconvergedSolveHasStatusOne) {
  generate_field();
  const json result = result_of("propagator field --action hisq --mass 0.01 --max-iterations 3", 1);
  EXPECT_EQ(result.at("converged"), false);
  EXPECT_GT(result.at("true_residual"), 1e-10);
  EXPECT_THAT(read(".err"), HasSubstr("did not converge"));
}

TEST_F(Commands, VerifyRunsTheChosenModes) {
  const json result = result_of(
      "verify --action wilson,staggered --form full --dagger yes --precision f32 "
      "--link-format full --dims 4,2,2,6");
  std::vector<std::string> names;
  for (const json& each : result.at("cases")) {
    names.push_back(each.at("name"));
    EXPECT_EQ(each.at("passed"), true);
    EXPECT_LT(each.at("relative_deviation"), 1e-5);
    EXPECT_GT(each.at("max_deviation"), 0);
  }
  EXPECT_THAT(names, testing::ElementsAre("wilson/full/all/dagger/f32/full",
                                          "wilson-anisotropic/full/all/dagger/f32/full",
                                          "staggered/full/all/dagger/f32/full"));
}

}  // namespace
}  // namespace quarkline::cli
