#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "quarkline/quarkline.hpp"
#include "support/test_context.hpp"

// Correlators that Grid and MILC computed, against ours under the default solver settings.

namespace quarkline {
namespace {

using nlohmann::json;

constexpr double tolerance = 1e-9;
constexpr double seven_digits = 5e-7;

Field propagator_on(const GaugeField& links, const ActionChoice& choice,
                    Solver solver = Solver::automatic) {
  const Dirac dirac = make_dirac(links, choice);
  auto [quark, report] = solve(dirac, point_source(dirac), {.solver = solver});
  EXPECT_TRUE(report.converged());
  EXPECT_TRUE(solver == Solver::automatic || report.solver == solver);
  EXPECT_LE(report.true_residual(), SolveOptions{}.tolerance);
  return std::move(quark);
}

/// For the two quarks of one of MILC's entries, which share the rest of `choice`.
std::vector<double> staggered_pion(const GaugeField& links, ActionChoice choice,
                                   const json& correlator) {
  const auto quark = [&](int which) {
    const json epsilon = correlator.value("naik_epsilon", json());
    choice.mass = correlator.at("mass").at(which).get<double>();
    if (epsilon.is_array()) choice.naik_epsilon = epsilon.at(which).get<double>();
    return propagator_on(links, choice);
  };
  const Field a = quark(0);
  const Field b = correlator.at("mass").at(0) == correlator.at("mass").at(1) ? a.copy() : quark(1);
  std::vector<double> real_part;
  for (const auto value : meson(a, b, gamma5)) real_part.push_back(value.real());
  return real_part;
}

void expect_each_slice(const std::vector<double>& ours, double factor, const json& theirs,
                       double bound) {
  ASSERT_EQ(ours.size(), theirs.size());
  for (std::size_t t = 0; t < ours.size(); ++t) {
    const double expected = theirs[t];
    // On unit links, symmetry makes one slice vanish. There the bound is on the propagator itself.
    const double allowed =
        expected == 0 ? bound * bound * theirs[0].get<double>() : bound * expected;
    EXPECT_NEAR(factor * ours[t], expected, allowed) << "at t = " << t;
  }
}

class Correlators : public testing::Test {
 public:
  void SetUp() override {
    const char* folder = std::getenv("QUARKLINE_TEST_DATA");
    if (folder == nullptr) GTEST_SKIP() << "QUARKLINE_TEST_DATA is not set";
    data = folder;
  }

  [[nodiscard]] json expected(const std::string& folder) const {
    return json::parse(std::ifstream(data / folder / "expected.json"));
  }

  [[nodiscard]] GaugeField links_of(const std::string& folder, const json& entry) const {
    return read_gauge(context, data / folder / entry.at("file").get<std::string>());
  }

  /// A three-hop operator needs an even extent of at least 4 in each split direction. If a lattice
  /// is too small for that, each rank takes all of it, and sends z and t through its own halo.
  [[nodiscard]] GaugeField links_for_three_hops(const json& entry) const {
    const std::string file = entry.at("file");
    const Coordinates dims = expected("files").at("files").at(file).at("dims");
    const auto halvings = std::ranges::count_if(dims, [](int extent) { return extent % 8 == 0; });
    if (context.communicator().size() <= 1 << halvings) return links_of("files", entry);
    return read_gauge(
        test_context({.communicator = Communicator(), .partition = {false, false, true, true}}),
        data / "files" / file);
  }

  static ActionChoice choice_of(Action action, const json& parameters) {
    ActionChoice choice{.action = action, .mass = parameters.at("mass").get<double>()};
    if (parameters.contains("csw")) choice.csw = parameters.at("csw").get<double>();
    if (parameters.contains("mu")) choice.mu = parameters.at("mu").get<double>();
    if (parameters.contains("Ls")) {
      choice.ls = parameters.at("Ls").get<int>();
      choice.m5 = parameters.at("M5").get<double>();
      choice.b = {parameters.at("b").get<double>()};
      choice.c = {parameters.at("c").get<double>()};
    }
    return choice;
  }

  void expect_grids(Action action, double factor) const {
    for (const char* field : {"A", "B"})
      expect_grid(field, std::string(name(action)), action, factor);
  }

  void expect_grid(const std::string& field_name, const std::string& section, Action action,
                   double factor = 1) const {
    SCOPED_TRACE(field_name + " " + section);
    const json field = expected("correlators").at("fields").at(field_name);
    const json& result = field.at("results").at(section);
    const ActionChoice choice = choice_of(action, result.at("parameters"));
    const GaugeField links = links_of("correlators", field);
    if (!choice.ls)
      return expect_each_slice(pion(propagator_on(links, choice, solver)), factor,
                               result.at("pion"), tolerance);

    const Dirac dirac = make_dirac(links, choice);
    const auto [quark, midpoint, report] = solve_domain_walls(dirac, point_source(dirac));
    EXPECT_TRUE(report.converged());
    expect_each_slice(pion(quark), 1, result.at("pion"), tolerance);
    expect_each_slice(pion(midpoint), 1, result.at("midpoint"), tolerance);
  }

  /// The larger field takes these actions too long, except on one GPU.
  [[nodiscard]] std::vector<std::string> fields_for_slow_solves() const {
    if (context.device().backend() == Backend::cuda && context.communicator().size() == 1)
      return {"A", "B"};
    return {"A"};
  }

  /// Returns how many correlators it compared.
  [[nodiscard]] int expect_milcs(Action action) const {
    int count = 0;
    const json entries = expected("files").at("staggered");
    for (const json& entry : entries) {
      if (entry.at("action") != name(action)) continue;
      const GaugeField links = links_for_three_hops(entry);
      for (const json& correlator : entry.at("pions")) {
        SCOPED_TRACE(entry.at("file").dump() + correlator.at("mass").dump());
        ActionChoice choice{.action = action};
        if (action == Action::asqtad) choice.u0 = entry.at("u0").get<double>();
        expect_each_slice(staggered_pion(links, choice, correlator), 1, correlator.at("C"),
                          tolerance);
        ++count;
      }
    }
    return count;
  }

  std::filesystem::path data;
  Context context = test_context();
  Solver solver = Solver::automatic;
};

TEST_F(Correlators, WilsonMatchesGrid) { expect_grids(Action::wilson, 1); }

TEST_F(Correlators, CloverMatchesGrid) { expect_grids(Action::clover, 1); }

TEST_F(Correlators, TwistedMassAndTwistedCloverMatchGrid) {
  if (context.communicator().size() == 2) GTEST_SKIP() << "one rank and four are enough";
  for (const std::string& field : fields_for_slow_solves()) {
    for (const std::string sign : {"", "_negative_mu"}) {
      expect_grid(field, "twisted_mass" + sign, Action::twisted);
      expect_grid(field, "twisted_clover" + sign, Action::twisted_clover);
    }
  }
}

TEST_F(Correlators, MultigridMatchesGrid) {
  if (context.communicator().size() == 2) GTEST_SKIP() << "one rank and four are enough";
  solver = Solver::multigrid;
  for (const std::string& field : fields_for_slow_solves()) {
    expect_grid(field, "clover", Action::clover);
    expect_grid(field, "twisted_clover", Action::twisted_clover);
  }
}

TEST_F(Correlators, DomainWallsMatchGrid) {
  if (context.communicator().size() == 2) GTEST_SKIP() << "one rank and four are enough";
  for (const std::string& field : fields_for_slow_solves()) {
    expect_grid(field, "shamir", Action::shamir);
    expect_grid(field, "mobius", Action::mobius);
  }
}

// Grid's operator is m + D/2, which is half of ours.
TEST_F(Correlators, NaiveStaggeredMatchesGrid) { expect_grids(Action::staggered, 4); }

// tmLQCD spreads the antiperiodic sign over all time links, which leaves the pion alone. Its own
// residuals of 6e-8 set the bound.
TEST_F(Correlators, WilsonMatchesTmlqcd) {
  const json entry = expected("files").at("wilson_tmlqcd");
  const GaugeField links =
      read_gauge(context, data / "files" / entry.at("gauge").get<std::string>());
  expect_each_slice(pion(propagator_on(links, {.kappa = entry.at("kappa").get<double>()})), 1,
                    entry.at("C"), 1e-6);
}

TEST_F(Correlators, AsqtadMatchesMilc) { EXPECT_EQ(expect_milcs(Action::asqtad), 7); }

TEST_F(Correlators, HisqMatchesMilc) { EXPECT_EQ(expect_milcs(Action::hisq), 18); }

TEST_F(Correlators, MatchTheSampleOutputsThatMilcShips) {
  int count = 0;
  const json correlators = expected("files").at("published").at("pions");
  for (const json& correlator : correlators) {
    SCOPED_TRACE(correlator.at("source").dump() + correlator.at("mass").dump());
    ActionChoice choice{.action =
                            correlator.at("action") == "hisq" ? Action::hisq : Action::asqtad};
    if (correlator.at("time_bc") == "periodic") choice.boundary[time_direction] = 1;
    const double factor = correlator.at("factor");
    expect_each_slice(staggered_pion(links_for_three_hops(correlator), choice, correlator), factor,
                      correlator.at("C"), seven_digits);
    ++count;
  }
  EXPECT_EQ(count, 8);
}

}  // namespace
}  // namespace quarkline
