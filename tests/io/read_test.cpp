// Good files, in every format and with the quirks of the programs that write them.

#include "io/file_test.hpp"

namespace quarkline::testing::reading {
namespace {

constexpr Coordinates extents{4, 6, 2, 8};
constexpr auto big = std::endian::big;
constexpr auto little = std::endian::little;

/// Volatile, because the vectoriser of g++ may drop a conversion to float and back.
double rounded_to_float(double value) {
  const volatile auto rounded = static_cast<float>(value);
  return rounded;
}

class Read : public FileTest {
 protected:
  void expect_read(const std::string& bytes, GaugeFormat format, Precision precision,
                   ChecksumStatus checksum = ChecksumStatus::ok, const ReadOptions& options = {}) {
    const auto path = save(bytes);
    const double tolerance = precision == Precision::f64 ? 1e-14 : 3e-7;
    const GaugeFileInfo info = inspect_gauge(context_, path, options);
    EXPECT_EQ(info.format, format);
    EXPECT_EQ(info.dims, extents);
    EXPECT_EQ(info.precision, precision);
    EXPECT_EQ(info.checksum, checksum);
    EXPECT_EQ(info.boundary, StoredBoundary::periodic);
    EXPECT_NEAR(info.plaquette.mean(), mean_plaquette(links_), tolerance);
    EXPECT_NEAR(info.link_trace, mean_link_trace(links_), tolerance);
    EXPECT_LT(difference(read_gauge(context_, path, options), links_), tolerance);
    EXPECT_EQ(log_, "");
  }

  Links links_ = random_links(extents);
};

TEST_F(Read, MilcInBothByteOrders) {
  expect_read(milc_file(links_, little), GaugeFormat::milc, Precision::f32);
  expect_read(milc_file(links_, big), GaugeFormat::milc, Precision::f32);
}

TEST_F(Read, OldMilc) {
  expect_read(old_milc_file(links_), GaugeFormat::milc_old, Precision::f32, ChecksumStatus::absent);
}

TEST_F(Read, NerscInEveryEncoding) {
  for (const std::endian order : {big, little}) {
    for (const int rows : {2, 3}) {
      expect_read(nersc_file(links_, {64, order, rows}), GaugeFormat::nersc, Precision::f64);
      expect_read(nersc_file(links_, {32, order, rows}), GaugeFormat::nersc, Precision::f32);
    }
  }
}

TEST_F(Read, NerscIsBigEndianSingleUnlessItSaysOtherwise) {
  const std::string file = nersc_file(links_, {32, big, 2});
  expect_read(with_entry(file, "FLOATING_POINT", "IEEE32"), GaugeFormat::nersc, Precision::f32);
  expect_read(replaced(file, "FLOATING_POINT = IEEE32BIG\n", ""), GaugeFormat::nersc,
              Precision::f32);
}

TEST_F(Read, NerscWithAnUntidyHeader) {
  std::string file = replaced(nersc_file(links_), "CHECKSUM = ", "CHECKSUM=   0x");
  file = replaced(file, "PLAQUETTE = ", "ID = \nLABEL = beta=5.5\n\nno key\nPLAQUETTE\t = ");
  file = replaced(file, "END_HEADER\n", "MILC_INFO = a\nnx = 9\nMILC_INFO = b\r\nEND_HEADER\r\n");
  expect_read(file, GaugeFormat::nersc, Precision::f64);
}

TEST_F(Read, NerscWithoutChecksumOrObservables) {
  const std::string file = with_entry(nersc_file(links_), "PLAQUETTE", "0.0");
  expect_read(with_entry(with_entry(file, "CHECKSUM", ""), "LINK_TRACE", ""), GaugeFormat::nersc,
              Precision::f64, ChecksumStatus::absent);
}

TEST_F(Read, IldgAndScidacInBothPrecisions) {
  for (const auto& [bits, precision] : {std::pair{32, Precision::f32}, {64, Precision::f64}}) {
    expect_read(lime_file(ildg_records(links_, bits)), GaugeFormat::ildg, precision);
    expect_read(lime_file(scidac_records(links_, bits)), GaugeFormat::scidac, precision);
  }
}

TEST_F(Read, IldgWithUntidyXmlAndForeignRecords) {
  LimeRecords records = ildg_records(links_);
  records[0].second = replaced(records[0].second, "<ildgFormat>", "\n<ildgFormat a=\"b>") + '\0';
  records[0].second = replaced(records[0].second, "<lx>4<", "<lx> 4\n<");
  records[2].second = replaced(records[2].second, "<suma>", "<suma>0x");
  records.insert(records.begin() + 2, {{"ildg-data-lfn", ""}, {"generator-state", "\1\2\3"}});
  records.insert(records.begin(), {"xlf-info", "plaquette = 0"});
  expect_read(lime_file(records), GaugeFormat::ildg, Precision::f64);
}

TEST_F(Read, ExtentsFromGridsRecord) {
  LimeRecords records = scidac_records(links_);
  records[0] = {"grid-format",
                "<dimension>\n <elem>4</elem>\n <elem>6</elem><elem>2</elem><elem>8</elem>\n"
                "</dimension>"};
  expect_read(lime_file(records), GaugeFormat::scidac, Precision::f32);
}

TEST_F(Read, BareIldgTakesItsExtentsFromTheUserAndItsPrecisionFromItsSize) {
  for (const auto& [bits, precision] : {std::pair{32, Precision::f32}, {64, Precision::f64}}) {
    expect_read(lime_file({ildg_records(links_, bits)[1]}), GaugeFormat::ildg, precision,
                ChecksumStatus::absent, {.dims = extents});
  }
}

TEST_F(Read, OptionsThatChangeNothing) {
  expect_read(milc_file(links_), GaugeFormat::milc, Precision::f32, ChecksumStatus::ok,
              {.dims = extents, .ignore_checksum = true});
}

TEST_F(Read, ReunitarisesAsMilcDoes) {
  const auto path = save(milc_file(links_));
  const Links expected = make_links(links_.torus(), [&](int site, int mu) {
    reference::ColourMatrix u = links_(site, mu);
    for (auto& row : u.rows)
      for (auto& entry : row)
        entry = {rounded_to_float(entry.real()), rounded_to_float(entry.imag())};
    return reunitarised(u);
  });
  EXPECT_LT(difference(read_gauge(context_, path), expected), 1e-14);
  EXPECT_THAT(inspect_gauge(context_, path).distance_from_su3,
              ::testing::AllOf(::testing::Gt(1e-8), ::testing::Lt(3e-7)));
}

TEST_F(Read, EveryChecksumOnEveryRankGrid) {
  const Links u = random_links({8, 4, 4, 8});
  const std::array paths{save(milc_file(u), "milc"), save(nersc_file(u, {32, big, 2}), "nersc"),
                         save(lime_file(scidac_records(u)), "scidac")};
  for (const Coordinates& ranks : rank_grids(u.torus().extents())) {
    const Context context = test_context({.ranks = ranks});
    for (const auto& path : paths) EXPECT_LT(difference(read_gauge(context, path), u), 3e-7);
  }
}

TEST_F(Read, PathsThatMpiWouldMisread) {
  for (const std::string& name : {std::string("nfs:beta 6.0"), std::string(250, 'n')}) {
    EXPECT_LT(difference(read_gauge(context_, save(nersc_file(links_), name)), links_), 1e-14);
  }
}

}  // namespace
}  // namespace quarkline::testing::reading
