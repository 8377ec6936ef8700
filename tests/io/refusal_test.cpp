// Damaged and foreign files: each gets a message that names its cause.

#include <sys/stat.h>

#include <random>

#include "io/file_test.hpp"

namespace quarkline::testing::refusing {
namespace {

using ::testing::Not;

constexpr Coordinates extents{2, 4, 2, 4};

class Refusal : public FileTest {
 protected:
  struct Sample {
    std::string bytes;
    std::size_t data_start;
    std::size_t data_end;
  };

  /// One file for each parser and checksum.
  [[nodiscard]] std::vector<Sample> samples() const {
    const auto sample = [&](const std::string& bytes, const Storage& storage) {
      const std::string data = link_bytes(links_, storage);
      const std::size_t start = bytes.find(data);
      return Sample{bytes, start, start + data.size()};
    };
    return {sample(milc_file(links_), {32, std::endian::little}), sample(nersc_file(links_), {}),
            sample(lime_file(ildg_records(links_)), {}),
            sample(lime_file(scidac_records(links_)), {32})};
  }

  std::size_t between(std::size_t first, std::size_t end) {
    return first + random_() % (end - first);
  }

  std::string with_flipped_bit(std::string bytes, std::size_t position) {
    bytes[position] = static_cast<char>(bytes[position] ^ 1 << between(0, 8));
    return bytes;
  }

  [[nodiscard]] std::string edited(LimeRecords records, int record, std::string_view from,
                                   std::string_view to) const {
    records[record].second = replaced(records[record].second, from, to);
    return refusal(lime_file(records));
  }

  Links links_ = random_links(extents);
  std::mt19937_64 random_{2024};  // The same on every rank.
};

TEST_F(Refusal, AnyFlippedBitInTheLinksIsAWrongChecksum) {
  for (const auto& [bytes, start, end] : samples()) {
    for (int trial = 0; trial < 20; ++trial) {
      EXPECT_THAT(refusal(with_flipped_bit(bytes, between(start, end))), says("wrong checksum"));
    }
  }
}

TEST_F(Refusal, AFlippedBitElsewhereIsRefusedOrHarmless) {
  for (const auto& [bytes, start, end] : samples()) {
    for (int trial = 0; trial < 80; ++trial) {
      std::size_t position = between(0, bytes.size() - (end - start));
      if (position >= start) position += end - start;
      const auto path = save(with_flipped_bit(bytes, position));
      const std::string message = message_of(
          [&] { EXPECT_LT(difference(read_gauge(context_, path), links_), 3e-7) << position; });
      EXPECT_THAT(message, ::testing::AnyOf("no error", ::testing::StartsWith(path.string())));
    }
  }
}

TEST_F(Refusal, AFileCutAnywhereBeforeItsLastLinkIsCalledCut) {
  for (const auto& [bytes, start, end] : samples()) {
    for (int trial = 0; trial < 30; ++trial) {
      const std::size_t size = trial % 2 == 0 ? between(1, start) : between(start, end);
      EXPECT_THAT(refusal(bytes.substr(0, size), {.ignore_checksum = true}),
                  says("cut short", std::to_string(size)));
    }
    EXPECT_THAT(refusal(bytes.substr(0, end - 1)),
                says("cut short", std::to_string(end - 1), std::to_string(end)));
  }
}

TEST_F(Refusal, ALimeFileCutInItsChecksumIsCalledCut) {
  const std::string file = lime_file(ildg_records(links_));
  EXPECT_THAT(refusal(file.substr(0, file.size() - 20)), says("cut short", "scidac-checksum"));
}

TEST_F(Refusal, AWrongChecksumIsIgnoredOnRequest) {
  const auto path = save(with_entry(nersc_file(links_), "CHECKSUM", "abc"));
  EXPECT_THAT(refusal_of(path), says("wrong checksum", "00000abc", "`ignore_checksum`"));
  EXPECT_EQ(inspect_gauge(context_, path, {.ignore_checksum = true}).checksum,
            ChecksumStatus::ignored);
  EXPECT_LT(difference(read_gauge(context_, path, {.ignore_checksum = true}), links_), 1e-14);
  EXPECT_THAT(log_, says("wrong checksum", "ignored"));
}

TEST_F(Refusal, AHeaderThatClaimsTooMuchIsRefusedBeforeAnyAllocation) {
  context_ = test_context({.memory = {.limit = 1 << 16}});
  for (const std::uint32_t extent : {64U, 1U << 16, (1U << 31) - 2}) {
    std::string file = milc_file(links_);
    for (int mu = 0; mu < dimensions; ++mu) {
      file.replace(4 + 4 * mu, 4, integer_bytes(extent, 4, std::endian::little));
    }
    EXPECT_THAT(refusal(file), says("header", std::to_string(extent), std::to_string(file.size())));
  }
  EXPECT_THAT(refusal(with_entry(nersc_file(links_), "DIMENSION_4", "4096")),
              says("header", "2x4x2x4096"));
  EXPECT_THAT(edited(ildg_records(links_), 0, "<lt>4", "<lt>4096"), says("2x4x2x4096", "36864"));
  std::string endless = lime_file(ildg_records(links_));
  EXPECT_THAT(refusal(endless.replace(8, 8, 8, '\xff')), says("cut short", "ildg-format"));
}

TEST_F(Refusal, TooLittleMemoryIsReportedAsThat) {
  const auto path = save(milc_file(random_links({8, 8, 4, 8})));
  const auto read_with = [&](std::size_t limit) {
    // Only the last rank runs short.
    const bool last = context_.communicator().rank() == context_.communicator().size() - 1;
    const Context context = test_context({.memory = {last ? std::optional(limit) : std::nullopt}});
    return message_of<OutOfMemory>([&] { read_gauge(context, path); });
  };
  EXPECT_THAT(read_with(1 << 17), says("bytes"));
  EXPECT_EQ(read_with(1 << 26), "no error");
}

TEST_F(Refusal, BadExtentsAreNamed) {
  EXPECT_THAT(refusal(nersc_file(random_links({4, 4, 3, 4}))), says("4x4x3x4", "even"));
  EXPECT_THAT(refusal(with_entry(nersc_file(links_), "DIMENSION_2", "0")), says("2x0x2x4"));
  EXPECT_THAT(edited(ildg_records(links_), 0, "<lx>2</lx><ly>4", "<lx>-2</lx><ly>-4"),
              says("-2x-4x2x4", "positive"));
}

TEST_F(Refusal, BytesBeyondWhatTheHeaderClaims) {
  EXPECT_THAT(refusal(old_milc_file(links_) + "more"), says("longer", "18464", "18460"));
  EXPECT_THAT(refusal(with_entry(nersc_file(links_), "DIMENSION_4", "2")), says("longer"));
  EXPECT_THAT(refusal(lime_file(ildg_records(links_)) + std::string(200, 'x')), says("damaged"));
}

TEST_F(Refusal, GivenExtentsMustFitTheFile) {
  EXPECT_THAT(refusal(milc_file(links_), {.dims = {{4, 2, 2, 4}}}), says("4x2x2x4", "2x4x2x4"));
  const std::string bare = lime_file({ildg_records(links_)[1]});
  EXPECT_THAT(refusal(bare), says("`dims`"));
  EXPECT_THAT(refusal(bare, {.dims = {{4, 4, 4, 4}}}), says("4x4x4x4", "36864"));
}

TEST_F(Refusal, SwappedExtentsShowInTheNerscPlaquette) {
  const std::string file = with_entry(nersc_file(links_), "DIMENSION_1", "4");
  EXPECT_THAT(refusal(with_entry(file, "DIMENSION_2", "2")),
              ::testing::AllOf(says("plaquette", "extents"), Not(says("wrong checksum"))));
}

TEST_F(Refusal, BadNerscHeaders) {
  const std::string file = nersc_file(links_);
  EXPECT_THAT(refusal(with_entry(file, "LINK_TRACE", "0.9")), says("link trace", "0.9"));
  EXPECT_THAT(refusal(with_entry(file, "PLAQUETTE", "nan")), says("plaquette", "nan"));
  EXPECT_THAT(refusal(with_entry(file, "DATATYPE", "4D_SU2_GAUGE")), says("4D_SU2_GAUGE"));
  EXPECT_THAT(refusal(with_entry(file, "FLOATING_POINT", "VAX\x1b")), says("\"VAX?\""));
  EXPECT_THAT(refusal(with_entry(file, "DIMENSION_3", "2.5")), says("DIMENSION_3", "2.5"));
  EXPECT_THAT(refusal(with_entry(file, "DIMENSION_3", "")), says("no DIMENSION_3"));
  EXPECT_THAT(refusal(with_entry(file, "DIMENSION_3", "2\nDIMENSION_3 = 4")), says("twice"));
  EXPECT_THAT(refusal(with_entry(file, "CHECKSUM", "123456789")), says("CHECKSUM", "123456789"));
}

TEST_F(Refusal, MilcSitesInAnotherOrder) {
  EXPECT_THAT(refusal(milc_file(links_).replace(84, 1, "\1")), says("site order 1"));
}

TEST_F(Refusal, BadLimeMetadata) {
  const LimeRecords ildg = ildg_records(links_);
  const LimeRecords scidac = scidac_records(links_);
  EXPECT_THAT(edited(ildg, 0, ">64<", ">16<"), says("precision", "16"));
  EXPECT_THAT(edited(ildg, 0, ">64<", ">32<"), says("32-bit", "36864", "18432"));
  EXPECT_THAT(edited(ildg, 0, "<lz>2</lz>", ""), says("<lz>"));
  EXPECT_THAT(edited(ildg, 2, "<sumb>", "<sum>"), says("scidac-checksum", "<sumb>"));
  EXPECT_THAT(edited(scidac, 0, "2 4 2 4", "2 4 8"), says("3 extents"));
  EXPECT_THAT(edited(scidac, 0, "<volfmt>0", "<volfmt>2"), says("multi-file"));
  EXPECT_THAT(edited({scidac[0], ildg[0], ildg[1]}, 0, "2 4 2 4", "4 2 2 4"),
              says("disagree", "4x2x2x4", "2x4x2x4"));
  EXPECT_THAT(refusal(lime_file({ildg[0], ildg[1], ildg[1]})), says("2 fields"));
}

TEST_F(Refusal, LimeFilesOfOtherFields) {
  const LimeRecords scidac = scidac_records(links_);
  EXPECT_THAT(edited(scidac, 1, "<datacount>4", "<datacount>1"), says("ColorMatrix", "not an"));
  EXPECT_THAT(edited(ildg_records(links_), 0, "su3gauge", "su2gauge"), says("su2gauge"));
  EXPECT_THAT(refusal(lime_file({{"etmc-propagator-format", ""}, scidac[2]})), says("propagator"));
}

TEST_F(Refusal, FilesOfOtherKindsAreNamed) {
  const auto plain_file = [&](std::initializer_list<int> integers, std::endian order) {
    std::string file;
    for (const int integer : integers) file += integer_bytes(integer, 4, order);
    return file + std::string(sizeof(double), '\0') + link_bytes(links_, {64, order});
  };
  EXPECT_THAT(refusal(plain_file({4, 2, 4, 2}, std::endian::little)), says("openQCD"));
  EXPECT_THAT(refusal(plain_file({3, 4, 2, 4, 2}, std::endian::big)), says("HiRep"));
  EXPECT_THAT(refusal("magic_number = 20103\nnx = 4\n"), says(".info"));
  EXPECT_THAT(refusal("\x1f\x8b" + link_bytes(links_)), says("gzip"));
  EXPECT_THAT(refusal("<html>404 Not Found</html>"), says("text file", "404"));
  EXPECT_THAT(refusal(link_bytes(links_)), says("not recognised", "NERSC"));
  EXPECT_THAT(refusal(""), says("empty"));
}

TEST_F(Refusal, PathsThatAreNotFiles) {
  EXPECT_THAT(refusal_of(folder_ / "missing"), says("No such file"));
  EXPECT_THAT(refusal_of(folder_), says("directory"));
  on_first_rank([&] { ::mkfifo((folder_ / "pipe").c_str(), 0600); });
  EXPECT_THAT(refusal_of(folder_ / "pipe"), says("not a regular file"));
  EXPECT_THAT(message_of([&] { read_gauge(context_, ""); }), says("name is empty"));
}

}  // namespace
}  // namespace quarkline::testing::refusing
