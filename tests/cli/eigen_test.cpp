#include <gmock/gmock.h>

#include <complex>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace quarkline::cli {
namespace {

class EigenAndSolvers : public Program {
 public:
  void SetUp() override {
    ASSERT_EQ(run("generate field --dims 2,2,4,8 --beta 4 --sweeps 3").status, 0);
  }

  [[nodiscard]] nlohmann::json output_of(const std::string& command, int status = 0) const {
    const Outcome outcome = shell(command + " --json");
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  static void expect_close(const std::vector<double>& a, const std::vector<double>& b) {
    ASSERT_EQ(a.size(), b.size());
    for (std::size_t i = 0; i < a.size(); ++i) EXPECT_NEAR(a[i] / b[i], 1, 1e-7) << i;
  }
};

TEST_F(EigenAndSolvers, ModesSavedOnOneGridDeflateOnAnother) {
  const std::string first = QUARKLINE_HAS_MPI ? "on_ranks 2" : "quarkline";
  const auto found = output_of(first + " eigen field --action staggered --count 20 --save modes");
  EXPECT_THAT(found.at("residuals").get<std::vector<double>>(), testing::Each(testing::Le(1e-10)));
  expect_close(found.at("eigenvalues"),
               output_of("quarkline eigen field --action staggered --count 20 --mass 0.5")
                   .at("eigenvalues"));

  const std::string solve = "quarkline propagator field --action staggered --mass 0.01";
  const auto plain = output_of(solve);
  const auto deflated = output_of(solve + " --deflate modes");
  expect_close(deflated.at("pion"), plain.at("pion"));
  EXPECT_LT(deflated.at("iterations"), 0.8 * plain.at("iterations").get<int>());
}

TEST_F(EigenAndSolvers, EigenTakesEachFormOfAnOperator) {
  const std::string eigen =
      "quarkline eigen field --action wilson --mass 0.1 --count 1 --block-size 1";
  const double singular2 = output_of(eigen).at("eigenvalues").at(0);
  const std::array<double, 2> leftmost =
      output_of(eigen + " --operator dirac").at("eigenvalues").at(0);
  EXPECT_LE(singular2, std::norm(std::complex(leftmost[0], leftmost[1])));
  EXPECT_EQ(output_of(eigen + " --operator even-odd --tolerance 1e-20", 1).at("status"),
            "stagnated");
}

TEST_F(EigenAndSolvers, ASavedPropagatorIsAGuessAndAnInnerSolverAPreconditioner) {
  const std::string solve = "quarkline propagator field --action staggered --mass 0.5";
  const auto plain = output_of(solve + " --save quark");
  const auto guessed = output_of(solve + " --guess quark");
  EXPECT_EQ(guessed.at("iterations"), 0);
  expect_close(guessed.at("pion"), plain.at("pion"));

  const auto nested = output_of(solve + " --precondition 8");
  EXPECT_EQ(nested.at("solver"), "gcr");
  EXPECT_LT(nested.at("iterations"), plain.at("iterations"));
  expect_close(nested.at("pion"), plain.at("pion"));
}

TEST_F(EigenAndSolvers, SeveralGuessesAreCombined) {
  for (const std::string action : {"staggered", "twisted --mu 1 --epsilon 0.5"}) {
    const std::string solve = "quarkline propagator field --action " + action + " --mass ";
    const auto plain = output_of(solve + "1");
    for (const char* saved : {"1.001 --save near,1", "1.002 --save near,2"})
      ASSERT_EQ(shell(solve + saved + " --force").status, 0);
    const auto combined = output_of(solve + "1 --guess near,1 --guess near,2");
    expect_close(combined.at("pion"), plain.at("pion"));
    EXPECT_LT(combined.at("iterations"), output_of(solve + "1 --guess near,1").at("iterations"));
  }
}

TEST_F(EigenAndSolvers, EverySolverAndSeveralMassesGiveTheSamePion) {
  const std::string solve = "quarkline propagator field --action staggered --mass ";
  const auto heavy = output_of(solve + "0.5");
  for (const std::string solver : {"gcr", "bicgstab-l"}) {
    const auto other = output_of((solve + "0.5 --solver ").append(solver));
    EXPECT_EQ(other.at("solver"), solver);
    expect_close(other.at("pion"), heavy.at("pion"));
  }
  const auto together = output_of(solve + "0.1 --other-masses 2,0.5");
  expect_close(together.at("pion"), output_of(solve + "0.1").at("pion"));
  expect_close(together.at("other_masses").at(1).at("pion"), heavy.at("pion"));
}

TEST_F(EigenAndSolvers, BadInputIsNamed) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"eigen field --action staggered --count 999", "only 192"},
           {"eigen field --action staggered --count 1 --operator dirac", "even-odd"},
           {"eigen field --action staggered --count 1 --save field", "exists"},
           {"eigen field --action wilson --count 1", "mass"},
           {"eigen field --action wilson --mass 0 --count 1 --wanted largest-modulus", "dirac"},
           {"propagator field --action wilson --mass 0 --other-masses 1", "staggered"},
           {"propagator field --action wilson --mass 0 --solver cg --degree 2", "bicgstab-l"},
           {"propagator field --action wilson --mass 0 --save field", "exists"},
           {"propagator field --action shamir --mass 0.1 --ls 2 --guess field", "domain walls"},
           {"propagator field --action wilson --mass 0 --deflate nowhere", "nowhere"}}) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace quarkline::cli
