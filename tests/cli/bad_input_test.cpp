#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <array>

#include "cli/program.hpp"

namespace quarkline::cli {
namespace {

using testing::ContainsRegex;

class BadInput : public Program {
 public:
  void expect_refusal(const std::string& arguments, const std::string& cause) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, ContainsRegex(cause)) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }

  void expect_file_refused(const std::string& bytes, const std::string& cause,
                           const std::string& options = "") const {
    write("bad", bytes);
    expect_refusal("inspect bad --json " + options, cause);
    expect_refusal("propagator bad --action hisq --mass 0.1 " + options, cause);
  }

  [[nodiscard]] std::string good_file() const {
    generate_field();
    return read("field");
  }

  /// The good file with another big-endian double as its last number.
  [[nodiscard]] std::string file_ending_in(std::array<char, 8> number) const {
    const std::string bytes = good_file();
    return bytes.substr(0, bytes.size() - 8) + std::string(number.begin(), number.end());
  }
};

TEST_F(BadInput, AMissingOrForeignFile) {
  expect_refusal("inspect nowhere", "nowhere.*No such file");
  expect_file_refused(std::string(1000, 'x'), "format|not a");
}

TEST_F(BadInput, ACutFile) { expect_file_refused(good_file().substr(0, 50000), "cut|truncated"); }

TEST_F(BadInput, AFlippedBit) {
  std::string bytes = good_file();
  bytes.back() ^= 1;
  expect_file_refused(bytes, "checksum");
  EXPECT_EQ(run("inspect bad --ignore-checksum").status, 0);
}

TEST_F(BadInput, AHeaderThatClaimsMoreThanTheFileHolds) {
  std::string bytes = good_file();
  const std::string extent = "DIMENSION_4 = 4";
  bytes.replace(bytes.find(extent), extent.size(), "DIMENSION_4 = 4096");
  expect_file_refused(bytes, "bytes");
}

TEST_F(BadInput, ALinkThatIsNotSu3) {
  expect_file_refused(file_ending_in({0x40}), "SU\\(3\\)", "--ignore-checksum");
}

TEST_F(BadInput, ANanInALink) {
  expect_file_refused(file_ending_in({0x7f, -8}), "NaN|finite", "--ignore-checksum");
}

TEST_F(BadInput, Extents) {
  const std::string generate = "generate field --beta 6 --sweeps 1";
  expect_refusal(generate, "--dims is required");
  expect_refusal(generate + " --dims 4,4,4,5", "even");
  expect_refusal(generate + " --dims 4,4,4", "four integers");
  expect_refusal(generate + " --dims 4,4,4,99999999999", "out of range");
  expect_refusal(generate + " --dims 4,4,4,4 --ranks 1,1,1,2", "rank");
  expect_refusal("verify --dims 64,64,64,64", "at most 65536 sites");
  expect_refusal("verify --ranks 0,1,1,1", "rank");
  EXPECT_FALSE(std::filesystem::exists(folder / "field"));
}

TEST_F(BadInput, TooLittleMemory) {
  generate_field();
  expect_refusal("propagator field --action wilson --mass 0 --memory-limit 1M", "memory.*bytes");
}

TEST_F(BadInput, CudaWithoutAGpu) {
  const Outcome outcome = shell("CUDA_VISIBLE_DEVICES= quarkline info --device cuda");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ContainsRegex("CUDA|cuda"));
}

// The file does not exist, so each of these is refused before any file is read.
TEST_F(BadInput, PhysicsOptions) {
  const std::string solve = "propagator nowhere --action ";
  expect_refusal(solve + "overlap --mass 0.1", "'overlap' is not one of wilson");
  expect_refusal(solve + "wilson", "needs a mass");
  expect_refusal(solve + "wilson --mass nan", "--mass.*not a finite number");
  expect_refusal(solve + "wilson --mass 0.1x", "--mass.*not a finite number");
  expect_refusal(solve + "wilson --mass 0.1 --mass 0.2", "--mass");
  expect_refusal(solve + "wilson --mass 0.1 --kappa 0.12", "either mass or kappa");
  expect_refusal(solve + "wilson --kappa 0", "kappa must be positive");
  expect_refusal(solve + "wilson --mass 0.1 --csw 1", "csw is no parameter of the wilson");
  expect_refusal(solve + "clover --mass 0.1", "needs csw");
  expect_refusal(solve + "twisted --mass 0.1", "needs mu");
  expect_refusal(solve + "wilson --kappa 0.1 --anisotropy 2", "give the mass");
  expect_refusal(solve + "clover --mass 0 --csw 1 --cf 1.1", "cf needs open");
  expect_refusal(solve + "mobius --mass 0.1", "needs ls");
  expect_refusal(solve + "mobius --mass 0.1 --ls 2 --b 1+2", "--b.*such as 1.5");
  expect_refusal(solve + "shamir --mass 0.1 --ls 8 --b 1.5", "choose mobius");
  expect_refusal(solve + "wilson --mass 0 --boundary-angles 0,1", "three or four");
  expect_refusal(solve + "wilson --mass 0 --boundary-angles 0,0,0,1 --time-boundary open",
                 "not both");
  expect_refusal(solve + "hisq --kappa 0.1", "kappa is no parameter of the hisq");
  expect_refusal(solve + "hisq --mass 0.1 --u0 0.9", "u0 is no parameter of the hisq");
  expect_refusal(solve + "asqtad --mass 0.1 --naik-epsilon 0", "naik-epsilon is no parameter");
  expect_refusal(solve + "asqtad --mass 0.1 --u0 0", "u0 must be positive");
  expect_refusal(solve + "hisq --mass 0.1 --tolerance 0", "--tolerance.*positive");
  expect_refusal(solve + "hisq --mass 0.1 --tolerance 1e10", "--tolerance.*below 1");
  expect_refusal(solve + "hisq --mass +-0.1", "--mass.*not a finite number");
  expect_refusal(solve + "hisq --mass 0.1 --max-iterations 2.5", "not an integer");
  expect_refusal(solve + "hisq --mass 0.1 --max-iterations 0", "--max-iterations.*positive");
}

TEST_F(BadInput, Usage) {
  expect_refusal("", "no command");
  expect_refusal("propogator field", "'propogator' is none");
  expect_refusal("dance", "dance");
  expect_refusal("info --colour", "no option '--colour' ");
  expect_refusal("flow field --to 1 --tolerence 0.1", "'--tolerence'; did you mean '--tolerance'");
  expect_refusal("propagator field --acton hisq", "did you mean '--action'");
  expect_refusal("inspect one two", "does not expect the argument 'two'");
  expect_refusal("--json info", "a command comes first");
  expect_refusal("inspect", "FILE");
  expect_refusal("info --partition xw", "letters x, y, z and t");
  expect_refusal("info --memory-limit lots", "--memory-limit");
  expect_refusal("info --memory-limit 1Gbit", "none of the units");
  expect_refusal("info --timeout -1", "--timeout.*positive");
  expect_refusal("generate field --dims 4,4,4,4 --beta 6 --sweeps -1", "sweeps");
  expect_refusal("generate field --dims 4,4,4,4 --beta 6 --sweeps 1 --seed -1", "--seed");
}

TEST_F(BadInput, IsNotWhatHasOneMeaning) {
  generate_field();
  const Outcome outcome =
      run("propagator field --action twisted --mass 1 --mu +0.5 --dims 4x4x4x4 "
          "--source '0, 1, 2, 3' --max-iterations 1e3 --memory-limit 0.5GB --json");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex(R"("mu": 0.5,.*"source": \[0, 1, 2, 3\])"));
  expect_refusal("inspect field --memory-limit 1.5KiB", "the limit is 1536 bytes");
  EXPECT_EQ(run("help flow").out, run("flow --help").out);
}

// The sweeps would take days.
TEST_F(BadInput, AnUnwritableOutputIsRefusedBeforeTheWork) {
  expect_refusal("generate no/folder --dims 8,8,8,8 --beta 6 --sweeps 2000000000", "no/folder");
}

TEST_F(BadInput, AFullStandardOutput) {
  expect_refusal("info >/dev/full", "standard output.*No space");
  expect_refusal("--help >/dev/full", "standard output.*No space");
}

TEST_F(BadInput, AClosedPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  close(ends[0]);
  expect_refusal(fmt::format("info >&{}", ends[1]), "standard output.*Broken pipe");
  close(ends[1]);
}

TEST_F(BadInput, AFileSizeLimit) {
  const Outcome outcome =
      shell("ulimit -f 16; quarkline generate field --dims 4,4,4,4 --beta 6 --sweeps 1");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ContainsRegex("field.*too large"));
  EXPECT_FALSE(std::filesystem::exists(folder / "field"));
}

}  // namespace
}  // namespace quarkline::cli
