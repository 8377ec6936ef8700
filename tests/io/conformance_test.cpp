// Files written by other programs, against the values in $QUARKLINE_TEST_DATA/files/expected.json.

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>
#include <numeric>

#include "io/file_test.hpp"
#include "quarkline/io/field_file.hpp"
#include "quarkline/lattice/time_slices.hpp"
#include "quarkline/reference/wilson.hpp"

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
std::complex<double> marked_element(const Field& links) {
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
  void SetUp() override {
    const char* const data = std::getenv("QUARKLINE_TEST_DATA");
    if (data == nullptr) GTEST_SKIP() << "QUARKLINE_TEST_DATA is not set";
    samples_ = std::filesystem::path(data) / "files";
    expected_ = json::parse(std::ifstream(samples_ / "expected.json"));
  }

  void expect_fields(const std::filesystem::path& path, const json& entry) const {
    const FieldFileCheck check = inspect_field(context_, path);
    EXPECT_EQ(check.info.dims, entry.at("dims").get<Coordinates>());
    EXPECT_EQ(check.checksum, ChecksumStatus::ok);
    if (!entry.contains("fields")) {
      EXPECT_NEAR(
          std::reduce(check.norm2.begin(), check.norm2.end()) / entry.at("norm2").get<double>(), 1,
          1e-13);
      const json& element = entry.at("U_y_at_0_1_2_3_row0_col1");
      EXPECT_EQ(marked_element(read_field(context_, path)),
                std::complex<double>(element[0], element[1]));
      return;
    }
    std::vector<double> in_file_order;
    for (std::size_t c = 0; c < check.norm2.size(); ++c) {
      if (check.info.sources > 0) in_file_order.push_back(check.source_norm2.at(c));
      in_file_order.push_back(check.norm2[c]);
    }
    ASSERT_EQ(in_file_order.size(), entry.at("fields").size());
    for (std::size_t i = 0; const json& field : entry.at("fields")) {
      EXPECT_NEAR(in_file_order[i++] / field.at("norm2").get<double>(), 1, 1e-13);
      EXPECT_EQ(2 * components(check.info.shape.kind), field.at("reals_per_site"));
      EXPECT_EQ(8 * bytes_per_real(check.info.shape.precision), field.at("precision"));
    }
  }

  void expect_values(const std::filesystem::path& path, const json& entry) const {
    ReadOptions options;
    if (!entry.value("dims_in_file", true)) {
      EXPECT_THAT(refusal_of(path), says("`dims`"));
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

  std::filesystem::path samples_;
  json expected_;
};

TEST_F(Conformance, EveryFileIsReadWithItsListedValuesOrRefused) {
  const json& files = expected_.at("files");
  ASSERT_FALSE(files.empty());
  const Context all_ranks = context_;
  const Context one_rank = test_context({.communicator = Communicator()});
  for (const auto& [file, entry] : files.items()) {
    SCOPED_TRACE(file);
    // A lattice such as 6^4 cannot be split into even boxes, so each rank reads it alone.
    const bool splits = !entry.contains("dims") || !rank_grids(entry.at("dims")).empty();
    context_ = splits ? all_ranks : one_rank;
    if (const auto reason = expected_refusal(entry)) {
      EXPECT_THAT(refusal_of(samples_ / file), says(*reason));
      if (entry.contains("fields") || entry.at("format") == "scidac")
        expect_fields(samples_ / file, entry);
    } else {
      expect_values(samples_ / file, entry);
    }
  }
  context_ = all_ranks;
}

TEST_F(Conformance, OpenQcdsOwnFilesAreWrittenAgainByteForByte) {
  for (const char* file : {"openqcd/periodic.4x6x8x10", "openqcd/open.4x6x8x10"}) {
    convert_gauge(context_, samples_ / file, folder_ / "copy", {GaugeFormat::openqcd, {}, true});
    std::string copy = contents(folder_ / "copy");
    const std::string original = contents(samples_ / file);
    copy[16] = original[16];  // The last bits of the plaquette depend on the order of its sum.
    EXPECT_TRUE(copy == original);
  }
}

TEST_F(Conformance, TmlqcdsPropagatorInvertsOurWilsonOperator) {
  const json& entry = expected_.at("wilson_tmlqcd");
  std::vector<std::filesystem::path> paths(12);
  for (int c = 0; c < 12; ++c)
    paths[c] = samples_ / fmt::format("from-gpl-repos/tmlqcd.prop.{:02}", c);
  std::vector<double> pion(8);
  for (int i = 0; const double part : norm2_by_time_slice(read_propagator(context_, paths)))
    pion[i++ % 8] += part;
  EXPECT_THAT(pion, ::testing::Pointwise(::testing::DoubleNear(1e-13),
                                         entry.at("C").get<std::vector<double>>()));

  // tmLQCD spreads the boundary's sign over all time links.
  const Context one_rank = test_context({.communicator = Communicator()});
  const GaugeField links = read_gauge(one_rank, samples_ / entry.at("gauge").get<std::string>());
  const auto entries = links.download();
  const Links twisted =
      make_links(reference::Torus(links.lattice().extents()), [&](int site, int mu) {
        reference::ColourMatrix u;
        for (int i = 0; i < 9; ++i) u(i / 3, i % 3) = entries[(site * dimensions + mu) * 9 + i];
        return std::polar(1.0, mu == time_direction ? std::numbers::pi / 8 : 0) * u;
      });
  const reference::Wilson dirac(twisted, 1 / (2 * entry.at("kappa").get<double>()) - 4, 0,
                                {1, 1, 1, 1});
  const Field propagator = read_propagator(one_rank, paths);
  for (int c = 0; c < 12; ++c) {
    reference::Vector residual = dirac.full(propagator.slice(c).download(), Dagger::no);
    residual[c] -= 1;
    double squared = 0;
    for (const reference::Complex r : residual) squared += std::norm(r);
    EXPECT_LT(std::sqrt(squared), 1.1 * entry.at("max_residual_norm").get<double>());
  }
}

}  // namespace
}  // namespace quarkline::testing
