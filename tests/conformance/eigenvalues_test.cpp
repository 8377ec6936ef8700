#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "quarkline/quarkline.hpp"
#include "support/test_context.hpp"

namespace quarkline {
namespace {

// An instanton field, on which every value is double, and one has more than 16 copies.
TEST(Eigenvalues, AreThoseThatMilcShips) {
  const char* folder = std::getenv("QUARKLINE_TEST_DATA");
  if (folder == nullptr) GTEST_SKIP() << "QUARKLINE_TEST_DATA is not set";
  const std::filesystem::path files = std::filesystem::path(folder) / "files";
  const auto entries = nlohmann::json::parse(std::ifstream(files / "expected.json"))
                           .at("published")
                           .at("eigenvalues");
  ASSERT_EQ(entries.size(), 2);
  // A three-hop operator cannot split 4^4, so in a job of several ranks each uses its own halo.
  const bool several = test_context().communicator().size() > 1;
  const Context context =
      test_context({.communicator = Communicator(), .partition = {false, false, false, several}});
  for (const auto& entry : entries) {
    SCOPED_TRACE(entry.at("action"));
    const GaugeField links = read_gauge(context, files / entry.at("file").get<std::string>());
    const Dirac dirac = entry.at("action") == "hisq" ? hisq(links, {}) : asqtad(links, {});
    const std::vector<double> theirs = entry.at("lowest");
    const Eigenpairs ours = lanczos(dirac.schur(), {.count = static_cast<int>(theirs.size())});
    EXPECT_TRUE(ours.report.converged());
    for (std::size_t i = 0; i < theirs.size(); ++i) {
      const double last_digit = 1e-5 * std::pow(10, std::floor(std::log10(theirs[i])));
      EXPECT_NEAR(ours.values[i], theirs[i], 0.6 * last_digit) << "eigenvalue " << i;
    }
  }
}

}  // namespace
}  // namespace quarkline
