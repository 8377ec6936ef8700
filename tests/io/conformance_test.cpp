// Files written by other programs, against the values in $QUARKLINE_TEST_DATA/files/expected.json.

#include <cstdlib>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "io/file_test.hpp"

namespace quarkline::testing {
namespace {

using nlohmann::json;

/// What the refusal of a file says, or nothing if it is to be read.
std::optional<std::string> expected_refusal(const json& entry) {
  const std::map<std::string, std::string> foreign{
      {"milc-info", ".info"},         {"ddalphaamg", "DDalphaAMG"}, {"hirep", "HiRep"},
      {"fermilab-field", "Fermilab"}, {"lime", "propagator"},       {"raw", "not recognised"}};
  const auto kind = foreign.find(entry.at("format"));
  if (kind != foreign.end()) return kind->second;
  if (!entry.contains("plaquette")) return "not an SU(3) gauge field";
  return {};
}

/// Element (0,1) of the y link at (0,1,2,3), on every rank.
std::complex<double> marked_element(const GaugeField& links) {
  const Geometry& geometry = links.lattice().geometry();
  const Coordinates marked{0, 1, 2, 3};
  bool local = true;
  std::size_t site = 0;
  for (int mu = dimensions - 1; mu >= 0; --mu) {
    const int x = marked[mu] - geometry.origin()[mu];
    local = local && x >= 0 && x < geometry.local_extents()[mu];
    site = site * geometry.local_extents()[mu] + x;
  }
  const std::complex<double> own = local ? links.download()[(site * dimensions + 1) * 9 + 1] : 0;
  std::array parts{own.real(), own.imag()};
  links.context().communicator().sum(parts);
  return {parts[0], parts[1]};
}

class Conformance : public FileTest {
 protected:
  void expect_values(const std::filesystem::path& path, const json& entry) const {
    ReadOptions options;
    if (!entry.value("dims_in_file", true)) {
      EXPECT_THAT(refusal_of(path), says("--dims"));
      options.dims = entry.at("dims").get<Coordinates>();
    }
    const json& sums = entry.at("checksum");
    const json verdict = sums.is_null() ? sums : sums.at("ok");
    ChecksumStatus checksum = verdict.is_null() ? ChecksumStatus::absent : ChecksumStatus::ok;
    if (verdict == false) {
      EXPECT_THAT(refusal_of(path), says("wrong checksum", sums.at("stored")[0].get<std::string>(),
                                         sums.at("computed")[0].get<std::string>()));
      options.ignore_checksum = true;
      checksum = ChecksumStatus::ignored;
    }

    const GaugeFileInfo info = inspect_gauge(context_, path, options);
    EXPECT_EQ(name(info.format), entry.at("format").get<std::string>());
    EXPECT_EQ(info.dims, entry.at("dims").get<Coordinates>());
    EXPECT_EQ(info.precision, entry.at("precision") == 64 ? Precision::f64 : Precision::f32);
    EXPECT_EQ(info.checksum, checksum);
    // The determinant is off by 1 on a zero link, and by 2 on a negated one.
    constexpr std::array boundaries{StoredBoundary::periodic, StoredBoundary::open,
                                    StoredBoundary::antiperiodic};
    EXPECT_EQ(info.boundary,
              boundaries.at(std::lround(entry.at("max_det_deviation").get<double>())));
    EXPECT_NEAR(info.plaquette.mean(), entry.at("plaquette"), 1e-13);
    EXPECT_NEAR(info.plaquette.spatial, entry.at("plaquette_spatial"), 1e-13);
    EXPECT_NEAR(info.plaquette.temporal, entry.at("plaquette_temporal"), 1e-13);
    EXPECT_NEAR(info.link_trace, entry.at("link_trace"), 1e-13);

    // The listed element is as stored, and reunitarising moves it by the file's own deviation.
    const json& element = entry.at("U_y_at_0_1_2_3_row0_col1");
    const std::complex<double> found = marked_element(read_gauge(context_, path, options));
    const double tolerance = 1e-15 + (info.boundary == StoredBoundary::open
                                          ? 0.0
                                          : entry.at("max_unitarity_deviation").get<double>());
    EXPECT_NEAR(found.real(), element[0], tolerance);
    EXPECT_NEAR(found.imag(), element[1], tolerance);
  }
};

TEST_F(Conformance, EveryFileIsReadWithItsListedValuesOrRefused) {
  const char* const data = std::getenv("QUARKLINE_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "QUARKLINE_TEST_DATA is not set";
  const std::filesystem::path folder = std::filesystem::path(data) / "files";
  const json files = json::parse(std::ifstream(folder / "expected.json")).at("files");
  ASSERT_FALSE(files.empty());
  const Context all_ranks = context_;
  const Context one_rank = test_context({.communicator = Communicator()});
  for (const auto& [file, entry] : files.items()) {
    SCOPED_TRACE(file);
    // A lattice such as 6^4 cannot be split into even boxes, so each rank reads it alone.
    const bool splits = !entry.contains("dims") || !rank_grids(entry.at("dims")).empty();
    context_ = splits ? all_ranks : one_rank;
    if (const auto reason = expected_refusal(entry)) {
      EXPECT_THAT(refusal_of(folder / file), says(*reason));
    } else {
      expect_values(folder / file, entry);
    }
  }
  context_ = all_ranks;
}

}  // namespace
}  // namespace quarkline::testing
