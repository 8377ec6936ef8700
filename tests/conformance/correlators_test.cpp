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

std::vector<double> pion_on(const GaugeField& links, const ActionChoice& choice) {
  const Dirac dirac = make_dirac(links, choice);
  const auto [quark, report] = solve(dirac, point_source(dirac));
  EXPECT_TRUE(report.converged());
  EXPECT_LE(report.true_residual(), SolveOptions{}.tolerance);
  return pion(quark);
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

bool has_equal_masses(const json& correlator) {
  return correlator.at("mass").at(0) == correlator.at("mass").at(1);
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

  void expect_grids(Action action, double factor) const {
    const json fields = expected("correlators").at("fields");
    ASSERT_EQ(fields.size(), 2);
    for (const json& field : fields) {
      SCOPED_TRACE(field.at("file"));
      const json& result = field.at("results").at(std::string(name(action)));
      const json& parameters = result.at("parameters");
      ActionChoice choice{.action = action, .mass = parameters.at("mass").get<double>()};
      if (action == Action::clover) choice.csw = parameters.at("csw").get<double>();
      expect_each_slice(pion_on(links_of("correlators", field), choice), factor, result.at("pion"),
                        tolerance);
    }
  }

  /// Returns how many correlators it compared.
  [[nodiscard]] int expect_milcs(Action action) const {
    int count = 0;
    const json entries = expected("files").at("staggered");
    for (const json& entry : entries) {
      if (entry.at("action") != name(action)) continue;
      const GaugeField links = links_for_three_hops(entry);
      for (const json& correlator : entry.at("pions")) {
        if (!has_equal_masses(correlator)) continue;
        SCOPED_TRACE(entry.at("file").dump() + correlator.at("mass").dump());
        ActionChoice choice{.action = action, .mass = correlator.at("mass").at(0).get<double>()};
        if (action == Action::asqtad) choice.u0 = entry.at("u0").get<double>();
        if (action == Action::hisq)
          choice.naik_epsilon = correlator.at("naik_epsilon").at(0).get<double>();
        expect_each_slice(pion_on(links, choice), 1, correlator.at("C"), tolerance);
        ++count;
      }
    }
    return count;
  }

  std::filesystem::path data;
  Context context = test_context();
};

TEST_F(Correlators, WilsonMatchesGrid) { expect_grids(Action::wilson, 1); }

TEST_F(Correlators, CloverMatchesGrid) { expect_grids(Action::clover, 1); }

// Grid's operator is m + D/2, which is half of ours.
TEST_F(Correlators, NaiveStaggeredMatchesGrid) { expect_grids(Action::staggered, 4); }

TEST_F(Correlators, AsqtadMatchesMilc) { EXPECT_EQ(expect_milcs(Action::asqtad), 6); }

TEST_F(Correlators, HisqMatchesMilc) { EXPECT_EQ(expect_milcs(Action::hisq), 13); }

TEST_F(Correlators, MatchTheSampleOutputsThatMilcShips) {
  int count = 0;
  const json correlators = expected("files").at("published").at("pions");
  for (const json& correlator : correlators) {
    if (!has_equal_masses(correlator)) continue;
    SCOPED_TRACE(correlator.at("source").dump() + correlator.at("mass").dump());
    ActionChoice choice{.action = correlator.at("action") == "hisq" ? Action::hisq : Action::asqtad,
                        .mass = correlator.at("mass").at(0).get<double>()};
    if (correlator.at("time_bc") == "periodic") choice.boundary[time_direction] = 1;
    const double factor = correlator.at("factor");
    expect_each_slice(pion_on(links_for_three_hops(correlator), choice), factor, correlator.at("C"),
                      seven_digits);
    ++count;
  }
  EXPECT_EQ(count, 6);
}

}  // namespace
}  // namespace quarkline
