#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "quarkline/quarkline.hpp"
#include "support/test_context.hpp"

// Gauge observables that Grid and MILC computed, before and after smoothing.

namespace quarkline {
namespace {

class GaugeValues : public testing::Test {
 public:
  static constexpr double bound = 1e-11;

  void SetUp() override {
    const char* folder = std::getenv("QUARKLINE_TEST_DATA");
    if (folder == nullptr) GTEST_SKIP() << "QUARKLINE_TEST_DATA is not set";
    data = folder;
  }

  [[nodiscard]] nlohmann::json expected(const std::string& folder) const {
    return nlohmann::json::parse(std::ifstream(data / folder / "expected.json"));
  }

  [[nodiscard]] GaugeField links_of(const std::string& folder, const nlohmann::json& entry) const {
    return read_gauge(context, data / folder / entry.at("file").get<std::string>());
  }

  static void expect_section(const GaugeField& links, const nlohmann::json& theirs) {
    const CloverObservables kept = clover_observables(links, Trace::kept);
    const CloverObservables traceless = clover_observables(links);
    for (const auto& [key, ours] : std::map<std::string, double>{
             {"plaquette", plaquette(links).mean()},
             {"plaquette_spatial", plaquette(links).spatial},
             {"plaquette_temporal", plaquette(links).temporal},
             {"link_trace", link_trace(links)},
             {"rectangle_1x2", rectangle(links).mean()},
             {"energy_clover", kept.energy()},
             {"topological_charge", kept.topological_charge},
             {"energy_clover_traceless", traceless.energy()},
             {"topological_charge_traceless", traceless.topological_charge}}) {
      EXPECT_NEAR(ours, theirs.at(key), bound) << key;
    }
    const std::complex<double> polyakov = polyakov_loop(links);
    EXPECT_NEAR(polyakov.real(), theirs.at("polyakov_loop").at(0), bound);
    EXPECT_NEAR(polyakov.imag(), theirs.at("polyakov_loop").at(1), bound);
  }

  std::filesystem::path data;
  Context context = test_context();
};

TEST_F(GaugeValues, AreGridsBeforeAndAfterStoutSmearingAndTheFlow) {
  const nlohmann::json fields = expected("correlators").at("fields");
  ASSERT_EQ(fields.size(), 2);
  for (const auto& field : fields) {
    SCOPED_TRACE(field.at("file"));
    const GaugeField links = links_of("correlators", field);
    const auto& results = field.at("results");
    expect_section(links, results.at("gauge"));
    expect_section(stout_smear(links, {.rho = 0.1, .steps = 3}), results.at("stout"));
    GradientFlow flowing(links, {.step = 0.02});
    flowing.advance_to(0.2);
    expect_section(flowing.links(), results.at("flow_t0.2"));
    flowing.advance_to(1);
    expect_section(flowing.links(), results.at("flow_t1.0"));
  }
}

TEST_F(GaugeValues, AreMilcsAlongTheWilsonAndSymanzikFlows) {
  const nlohmann::json runs = expected("files").at("published").at("flow");
  ASSERT_EQ(runs.size(), 2);
  for (const auto& run : runs) {
    const FlowKind kind = run.at("flow") == "wilson" ? FlowKind::wilson : FlowKind::symanzik;
    const auto& rows = run.at("rows");
    const FlowHistory history = measure_flow(links_of("files", run), rows.back().at(0),
                                             {.kind = kind, .step = run.at("step")});
    ASSERT_EQ(history.points.size(), rows.size());
    for (std::size_t n = 0; n < rows.size(); ++n) {
      const auto& [t, loops, clover] = history.points[n];
      for (int i = 0;
           const double ours : {t, clover.energy_temporal, clover.energy_spatial,
                                3 * loops.temporal, 3 * loops.spatial, clover.topological_charge}) {
        EXPECT_NEAR(ours, rows[n].at(i), bound) << name(kind) << ", " << run.at("columns").at(i);
        ++i;
      }
    }
  }
}

TEST_F(GaugeValues, IncludeMilcsOneLoopAction) {
  const nlohmann::json theirs = expected("files").at("published").at("gauge_action");
  // No rank grid gives 6^4 even local extents on 2 or 4 ranks, so each takes all of it.
  context = test_context({.communicator = Communicator(), .partition = {false, false, true, true}});
  const auto& c = theirs.at("loop_coefficients");
  const double ours =
      gauge_action(links_of("files", theirs), theirs.at("beta"), {c.at(0), c.at(1), c.at(2)});
  EXPECT_NEAR(ours / theirs.at("action").get<double>(), 1, bound);
}

}  // namespace
}  // namespace quarkline
