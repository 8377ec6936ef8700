// Writing and converting each gauge format.

#include <fmt/core.h>

#include "io/file_test.hpp"

namespace quarkline::testing {
namespace {

class Formats : public FileTest {
 protected:
  static std::vector<WriteOptions> every_encoding() {
    std::vector<WriteOptions> all{{GaugeFormat::milc, Precision::f32, true},
                                  {GaugeFormat::openqcd, Precision::f64, true}};
    for (const GaugeFormat format : {GaugeFormat::nersc, GaugeFormat::ildg, GaugeFormat::scidac}) {
      for (const Precision precision : {Precision::f64, Precision::f32}) {
        all.push_back({format, precision, true});
      }
    }
    return all;
  }

  /// The links' bytes by the format's definition.
  static std::string data_of(const Links& u, const WriteOptions& options) {
    if (options.format == GaugeFormat::openqcd) return openqcd_file(u).substr(24);
    return link_bytes(
        u, {8 * bytes_per_real(*options.precision),
            options.format == GaugeFormat::milc ? std::endian::little : std::endian::big});
  }

  Links links_ = random_links({4, 8, 4, 4});
  std::filesystem::path path_ = folder_ / "lattice";
};

TEST_F(Formats, WhatOneGridWritesIsByTheDefinitionAndTheNextGridReadsIt) {
  std::vector<Context> contexts{test_context({.partition = {true, true, true, true}})};
  for (const Coordinates& ranks : rank_grids(links_.torus().extents())) {
    contexts.push_back(test_context({.ranks = ranks}));
  }
  for (std::size_t turn = 0; const WriteOptions& options : every_encoding()) {
    SCOPED_TRACE(fmt::format("{} {}", name(options.format), name(*options.precision)));
    // openQCD's order alone depends on the neighbours, so it meets every grid.
    const std::size_t grids = options.format == GaugeFormat::openqcd ? contexts.size() : 2;
    const std::string data = data_of(links_, options);
    for (const std::size_t end = turn + grids; turn < end; ++turn) {
      write_gauge(to_field(contexts[turn % contexts.size()], links_), path_, options);
      EXPECT_NE(contents(path_).find(data), std::string::npos);
      EXPECT_LT(difference(read_gauge(contexts[(turn + 1) % contexts.size()], path_), links_),
                options.precision == Precision::f64 ? 1e-14 : 3e-7);
    }
    const GaugeFileInfo info = inspect_gauge(context_, path_);
    EXPECT_EQ(info.format, options.format);
    EXPECT_EQ(info.precision, options.precision);
    EXPECT_EQ(info.checksum == ChecksumStatus::ok, options.format != GaugeFormat::openqcd);
  }
}

TEST_F(Formats, AnOpenBoundarySurvivesEach) {
  const Links open = with_open_time(links_);
  for (const GaugeFormat format : writable_gauge_formats) {
    write_gauge(to_field(context_, open), path_, {.format = format, .overwrite = true});
    EXPECT_LT(difference(read_gauge(context_, path_), open), 3e-7);
    EXPECT_EQ(inspect_gauge(context_, path_).boundary, StoredBoundary::open);
  }
}

TEST_F(Formats, OpenQcdInSeveralPieces) {
  const GaugeField large = random_gauge(Lattice(context_, {16, 14, 12, 12}), 1);
  write_gauge(large, path_, {GaugeFormat::openqcd});
  convert_gauge(context_, path_, path_, {.overwrite = true});
  write_gauge(large, folder_ / "direct");
  EXPECT_TRUE(contents(path_) == contents(folder_ / "direct"));
}

TEST_F(Formats, OpenQcdIsCheckedByItsPlaquette) {
  const std::string file = openqcd_file(links_);
  EXPECT_LT(difference(read_gauge(context_, save(file)), links_), 1e-14);
  EXPECT_THAT(refusal(file.substr(0, 20)), says("cut short", "openQCD header"));
  EXPECT_THAT(refusal(file.substr(0, 5000)), says("cut short", "4x8x4x4"));

  std::string flipped = file;
  flipped[24 + 4] ^= 1;  // About a millionth of the first number.
  EXPECT_THAT(refusal(flipped), says("plaquette", "corrupt", "`ignore_checksum`"));
  EXPECT_LT(difference(read_gauge(context_, path_, {.ignore_checksum = true}), links_), 1e-5);

  const std::string lexicographic =
      file.substr(0, 24) + link_bytes(links_, {64, std::endian::little});
  EXPECT_THAT(refusal(lexicographic, {.ignore_checksum = true}), says("DDalphaAMG"));
}

TEST_F(Formats, UsersTextStaysText) {
  const Metadata metadata{{"note", "two\nEND_HEADER\r\nDIMENSION_1 = 2\tlines "},
                          {"</entries></quarkline></info>", "<precision>32</precision> & \"'"},
                          {"\xce\xb2 = ", "&amp; ]]>"},
                          {"", ""}};
  const GaugeField field = to_field(context_, links_);
  for (const GaugeFormat format : writable_gauge_formats) {
    const auto write = [&](const Metadata& text) {
      return message_of([&] { write_gauge(field, path_, {format, {}, true, text}); });
    };
    if (!holds_metadata(format)) {
      EXPECT_THAT(write(metadata), says("metadata", "has none"));
      continue;
    }
    EXPECT_EQ(write(metadata), "no error");
    EXPECT_THAT(write({{"key", "bell\a"}}), says("control character"));
    EXPECT_THAT(write({{"\xff", ""}}), says("UTF-8"));
    EXPECT_THAT(write({{"key", std::string(30'000, 'x')}}), says("at most 30000"));
    EXPECT_EQ(inspect_gauge(context_, path_).metadata, metadata);
    if (format != GaugeFormat::nersc) continue;
    EXPECT_EQ(contents(path_).find("END_HEADER"), contents(path_).rfind("END_HEADER"));
    EXPECT_THAT(write({{"key", std::string(1000, 'x')}}), says("NERSC header", "1000 bytes"));
  }
}

TEST_F(Formats, ConvertingKeepsTheStoredBitsThroughEveryFormat) {
  const std::string original = milc_file(links_);
  const double mean = inspect_gauge(context_, save(original)).plaquette.mean();
  for (const GaugeFormat format : {GaugeFormat::ildg, GaugeFormat::nersc, GaugeFormat::openqcd,
                                   GaugeFormat::scidac, GaugeFormat::milc}) {
    const GaugeFileInfo info = convert_gauge(context_, path_, path_, {format, {}, true});
    EXPECT_EQ(info.format, format);
    EXPECT_EQ(info.precision == Precision::f64,
              format == GaugeFormat::openqcd || format == GaugeFormat::scidac);
    EXPECT_EQ(info.plaquette.mean(), mean);
  }
  // All but the time stamp, so the checksums too.
  EXPECT_TRUE(contents(path_).substr(84) == original.substr(84));
  EXPECT_THAT(log_, says("rounded to single"));
}

TEST_F(Formats, ConvertingCarriesMetadataAndDropsABoundarySign) {
  const Links negated = make_links(links_.torus(), [&](int site, int mu) {
    const bool last = mu == time_direction && links_.torus().coordinates(site)[mu] == 3;
    return (last ? -1.0 : 1.0) * links_(site, mu);
  });
  write_gauge(to_field(context_, negated), path_, {.metadata = {{"a", "old"}, {"b", "old"}}});
  const GaugeFileInfo info =
      convert_gauge(context_, path_, folder_ / "copy",
                    {.format = GaugeFormat::ildg, .metadata = {{"b", "new"}}, .lfn = "lfn://a/b"});
  EXPECT_EQ(info.boundary, StoredBoundary::periodic);
  EXPECT_EQ(info.metadata, (Metadata{{"a", "old"}, {"b", "new"}}));
  EXPECT_THAT(contents(folder_ / "copy"), says("lfn://a/b", link_bytes(links_)));
}

}  // namespace
}  // namespace quarkline::testing
