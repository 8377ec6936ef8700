#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>

#include "io/file_test.hpp"
#include "quarkline/comm/shared_file.hpp"
#include "quarkline/lattice/blas.hpp"

namespace quarkline::testing::writing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::IsEmpty;

constexpr Coordinates extents{4, 4, 4, 8};

/// Stands in for a full disk, which a test cannot make without privileges.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

class Write : public FileTest {
 protected:
  /// Why a write is refused. Checks that require_writable says so beforehand.
  [[nodiscard]] std::string write_refusal(const fs::path& path,
                                          const WriteOptions& options = {}) const {
    std::string message = message_of([&] { write_gauge(field_, path, options); });
    EXPECT_EQ(message_of([&] { require_writable(context_, path, options); }), message);
    return message;
  }

  /// Why replacing a file fails. Checks that the old file survives, and nothing else is left.
  [[nodiscard]] std::string failure_to_replace(const std::function<void()>& write) const {
    const fs::path path = save("the last good file");
    std::string message = message_of(write);
    EXPECT_EQ(contents(path), "the last good file");
    EXPECT_THAT(files_in_folder(), ElementsAre("lattice"));
    return message;
  }

  Links links_ = random_links(extents);
  GaugeField field_ = to_field(context_, links_);
  fs::path path_ = folder_ / "lattice";
};

TEST_F(Write, TheFileHoldsTheLinksAndNothingOfItsWriter) {
  const Links unit =
      make_links(links_.torus(), [](int, int) { return reference::ColourMatrix::identity(); });
  write_gauge(to_field(context_, unit), path_);
  const std::string header =
      "BEGIN_HEADER\nHDR_VERSION = 1.0\nDATATYPE = 4D_SU3_GAUGE_3x3\nSTORAGE_FORMAT = 1.0\n"
      "DIMENSION_1 = 4\nDIMENSION_2 = 4\nDIMENSION_3 = 4\nDIMENSION_4 = 8\n"
      "LINK_TRACE = 1.0000000000\nPLAQUETTE = 1.0000000000\n"
      "BOUNDARY_1 = PERIODIC\nBOUNDARY_2 = PERIODIC\nBOUNDARY_3 = PERIODIC\nBOUNDARY_4 = PERIODIC\n"
      "CHECKSUM = 80000000\nENSEMBLE_ID = quarkline\nSEQUENCE_NUMBER = 0\nCREATOR = quarkline\n"
      "FLOATING_POINT = IEEE64BIG\nEND_HEADER\n";
  const std::string file = contents(path_);
  EXPECT_EQ(file.substr(0, header.size()), header);
  EXPECT_TRUE(file.substr(header.size()) == link_bytes(unit));
  EXPECT_THAT(files_in_folder(), ElementsAre("lattice"));
}

TEST_F(Write, EveryRankGridWritesTheBytesOfOneRankAndReadsThem) {
  on_first_rank([&] {
    const Context alone = test_context({.communicator = Communicator()});
    write_gauge(to_field(alone, links_), path_);
  });
  const std::string expected = contents(path_);
  EXPECT_TRUE(expected.ends_with(link_bytes(links_)));
  for (const Coordinates& ranks : rank_grids(extents)) {
    const Context context = test_context({.ranks = ranks});
    EXPECT_LT(difference(read_gauge(context, path_), links_), 1e-14);
    write_gauge(to_field(context, links_), path_, {.overwrite = true});
    EXPECT_TRUE(contents(path_) == expected);
  }
}

TEST_F(Write, ALatticeThatPassesInSeveralPieces) {
  std::vector<double> fractions;
  const Context context = test_context(
      {.progress = [&](std::string_view, double fraction) { fractions.push_back(fraction); }});
  const GaugeField large = random_gauge(Lattice(context, {16, 16, 12, 20}), 1);
  write_gauge(large, path_);
  EXPECT_GT(fractions.size(), 1);
  EXPECT_THAT(fractions, ::testing::Contains(1.0));
  on_first_rank([&] {
    const Lattice whole(test_context({.communicator = Communicator()}), large.lattice().extents());
    const std::string data = number_bytes(random_gauge(whole, 1).download(), {});
    std::string stored(data.size(), '\0');
    std::ifstream(path_).seekg(-std::ssize(data), std::ios::end).read(stored.data(), data.size());
    EXPECT_TRUE(stored == data);
  });
  GaugeField error = read_gauge(context, path_);
  axpby(-1, large, 1, error);
  EXPECT_THAT(largest_entry(error), ::testing::Each(::testing::Lt(1e-14)));
}

TEST_F(Write, PathsThatMpiWouldMisread) {
  const fs::path folder = folder_ / ("nfs:" + std::string(240, 'n'));
  on_first_rank([&] { fs::create_directory(folder); });
  write_gauge(field_, folder / std::string(255, 'n'));
  EXPECT_LT(difference(read_gauge(context_, folder / std::string(255, 'n')), links_), 1e-14);
}

TEST_F(Write, AnExistingFileIsReplacedOnlyOnRequest) {
  EXPECT_THAT(failure_to_replace([&] { write_gauge(field_, path_); }), says("already exists"));
  EXPECT_THAT(write_refusal(path_), says(path_.string(), "`overwrite`"));
  write_gauge(field_, path_, {.overwrite = true});
  EXPECT_LT(difference(read_gauge(context_, path_), links_), 1e-14);
}

TEST_F(Write, AFileThatAppearsDuringTheWriteIsKept) {
  const Context context = test_context(
      {.progress = [&](std::string_view, double) { std::ofstream(path_) << "another job's"; }});
  EXPECT_THAT(message_of([&] { write_gauge(to_field(context, links_), path_); }),
              says("already exists"));
  EXPECT_EQ(contents(path_), "another job's");
  EXPECT_THAT(files_in_folder(), ElementsAre("lattice"));
}

TEST_F(Write, ASymbolicLinkIsFollowed) {
  const fs::path target = save("old", "target");
  on_first_rank([&] { fs::create_symlink(target, path_); });
  write_gauge(field_, path_, {.overwrite = true});
  EXPECT_TRUE(fs::is_symlink(path_));
  EXPECT_LT(difference(read_gauge(context_, target), links_), 1e-14);
}

TEST_F(Write, CheckingAPathLeavesNothingBehind) {
  require_writable(context_, path_);
  EXPECT_THAT(files_in_folder(), IsEmpty());
}

TEST_F(Write, BadPathsAndOptions) {
  EXPECT_THAT(write_refusal(folder_ / "missing" / "lattice"), says("missing", "No such file"));
  EXPECT_THAT(write_refusal(folder_, {.overwrite = true}), says("directory"));
  EXPECT_THAT(write_refusal(folder_ / "missing" / ""), says("directory"));
  EXPECT_THAT(write_refusal(folder_ / std::string(300, 'n')), says("too long"));
  EXPECT_THAT(write_refusal(""), says("name is empty"));
  EXPECT_THAT(write_refusal(path_, {.format = GaugeFormat::milc_old}), says("milc-old"));
  EXPECT_THAT(write_refusal(path_, {GaugeFormat::milc, Precision::f64}), says("milc", "holds f32"));
  EXPECT_THAT(write_refusal(path_, {GaugeFormat::openqcd, Precision::f32}), says("holds f64"));
  EXPECT_THAT(write_refusal(path_, {.lfn = "lfn://a"}), says("logical file name", "nersc"));
  EXPECT_THAT(write_refusal(path_, {.format = GaugeFormat::ildg, .lfn = "a\nb"}), says("a?b"));
  EXPECT_THAT(write_refusal(path_, {.precision = Precision::f16}), says("f16"));
  EXPECT_THAT(files_in_folder(), IsEmpty());
  on_first_rank([&] { ::mkfifo(path_.c_str(), 0600); });
  EXPECT_THAT(write_refusal(path_, {.overwrite = true}), EndsWith("not a regular file"));
}

TEST_F(Write, LinksThatAreNotSu3NeverReplaceAGoodFile) {
  links_(links_.torus().site({3, 3, 3, 7}), 1)(2, 2) = std::nan("");
  const GaugeField broken = to_field(context_, links_);
  EXPECT_THAT(failure_to_replace([&] { write_gauge(broken, path_, {.overwrite = true}); }),
              says("(3,3,3,7)", "not finite"));
}

TEST_F(Write, AWriteThatIsStoppedLeavesTheOldFile) {
  const Context context = test_context(
      {.progress = [](std::string_view, double) { throw InputError("stopped by the user"); }});
  const GaugeField field = to_field(context, links_);
  EXPECT_THAT(failure_to_replace([&] { write_gauge(field, path_, {.overwrite = true}); }),
              says("stopped by the user"));
}

TEST_F(Write, RunningOutOfSpaceOnAnyRankLeavesTheOldFile) {
  for (const int rank : {0, context_.communicator().size() - 1}) {
    const std::string message = failure_to_replace([&] {
      std::optional<FileSizeLimit> limit;
      if (context_.communicator().rank() == rank) limit.emplace(250'000);
      write_gauge(field_, path_, {.overwrite = true});
    });
    EXPECT_THAT(message, says(path_.string(), "cannot write"));
  }
}

TEST(SharedFile, AFullDiskHasItsOwnMessage) {
  if (!fs::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  SharedFile full(Communicator(), "/dev/full", SharedFile::Access::write);
  EXPECT_EQ(message_of([&] { full.write(0, std::vector<std::byte>(8)); }),
            "cannot write: the disk is full");
}

TEST_F(Write, OffsetsBeyond32Bits) {
  const fs::path sparse = save("");
  const Communicator& ranks = context_.communicator();
  const std::uint64_t offset = (std::uint64_t{1} << 32) + 5;
  const std::array own{static_cast<std::byte>(ranks.rank() + 1)};
  SharedFile output(ranks, sparse, SharedFile::Access::write);
  output.write(offset + ranks.rank(), own);
  output.sync();
  ranks.barrier();

  const SharedFile input(ranks, sparse, SharedFile::Access::read);
  std::vector<std::byte> all(ranks.size());
  input.read(offset, all);
  EXPECT_EQ(all, ranks.gather_all(own));
  EXPECT_EQ(input.size(), offset + ranks.size());
  EXPECT_THAT(message_of([&] { input.read(offset + 1, all); }), says("cut short"));
}

}  // namespace
}  // namespace quarkline::testing::writing
