// Ensembles, and writers that are killed.

#include <fmt/core.h>
#include <sys/wait.h>

#include <csignal>
#include <map>

#include "io/file_test.hpp"
#include "io/small_ensemble.hpp"

namespace quarkline::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;

class Generation : public FileTest {
 protected:
  using Folder = std::map<std::string, std::string>;

  Ensemble generate() const { return generate_ensemble(lattice_, pattern_, options_); }

  [[nodiscard]] Folder all_files() const {
    Folder files;
    for (const std::string& name : files_in_folder()) files[name] = contents(folder_ / name);
    return files;
  }

  void remove(const std::vector<std::string>& names) const {
    on_first_rank([&] {
      for (const std::string& name : names) fs::remove(folder_ / name);
    });
  }

  /// Why the options are refused. Checks that no file changes.
  [[nodiscard]] std::string objection() const {
    const Folder before = all_files();
    std::string message = message_of([&] { generate(); });
    EXPECT_TRUE(all_files() == before);
    return message;
  }

  /// Runs killed_writer from rank 0, and tells whether it was killed before it was done.
  [[nodiscard]] bool is_killed(std::string_view mode, const fs::path& path, int report) const {
    std::array<double, 1> killed{};
    on_first_rank([&] {
      const int status = std::system(
          fmt::format("exec '{}' {} '{}' {}", QUARKLINE_KILLED_WRITER, mode, path.string(), report)
              .c_str());
      killed[0] = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
      EXPECT_TRUE(killed[0] || status == 0) << status;
    });
    context_.communicator().sum(killed);
    return killed[0] != 0;
  }

  Lattice lattice_{context_, ensemble_extents};
  fs::path pattern_ = folder_ / "b.{:03}.milc";
  EnsembleOptions options_ = small_ensemble();
  const std::string checkpoint_ = "resume-b.N.milc.checkpoint";
};

TEST_F(Generation, AWriteKilledHalfWayLeavesTheLastGoodFile) {
  const fs::path path = save("the last good file");
  ASSERT_TRUE(is_killed("file", path, 1));
  EXPECT_EQ(contents(path), "the last good file");
  const std::vector<std::string> names = files_in_folder();
  ASSERT_THAT(names, ElementsAre("lattice", ::testing::EndsWith(".partial")));
  EXPECT_THAT(refusal_of(folder_ / names[1]), says("not recognised"));
}

TEST_F(Generation, EachFileIsThatOfOneUninterruptedChain) {
  options_.write.format = GaugeFormat::nersc;
  options_.checkpoint_interval = std::chrono::hours(1);
  const Ensemble ensemble = generate();
  EXPECT_THAT(files_in_folder(), ElementsAre("b.002.milc", "b.004.milc", checkpoint_));
  EXPECT_EQ(ensemble.resumed_at, std::nullopt);
  ASSERT_EQ(ensemble.members.size(), 2);
  for (const EnsembleMember& member : ensemble.members) {
    HeatbathOptions chain = options_.chain;
    chain.sweeps = member.sweep;
    const GaugeField links = generate_gauge(lattice_, folder_ / "one", chain, {.overwrite = true});
    EXPECT_TRUE(contents(member.file) == contents(folder_ / "one"));
    EXPECT_EQ(member.plaquette, plaquette(links).mean());
  }
  const Metadata origin = inspect_gauge(context_, ensemble.members[1].file).metadata;
  EXPECT_THAT(origin, ::testing::IsSupersetOf(Metadata{{"beta", "5.7"}, {"sweep", "4"}}));
  EXPECT_EQ(inspect_gauge(context_, ensemble.checkpoint).plaquette.mean(),
            ensemble.members[1].plaquette);
}

TEST_F(Generation, AJobKilledAtAnyPointResumesToTheSameBytesOnAnyGrid) {
  generate();
  const Folder expected = all_files();
  const std::vector<Coordinates> grids = rank_grids(ensemble_extents);
  std::vector<int> resumed;
  for (int report = 1; remove(files_in_folder()), is_killed("ensemble", pattern_, report);
       ++report) {
    lattice_ = Lattice(test_context({.ranks = grids[report % grids.size()]}), ensemble_extents);
    resumed.push_back(generate().resumed_at.value_or(0));
    EXPECT_TRUE(all_files() == expected) << report;
  }
  EXPECT_THAT(resumed, ::testing::IsSupersetOf({0, 1, 2, 3, 4}));
}

TEST_F(Generation, ALargerCountExtendsTheChain) {
  options_.count = 3;
  generate();
  const Folder expected = all_files();
  remove(files_in_folder());
  for (const int count : {1, 3, 3, 2}) {
    options_.count = count;
    EXPECT_EQ(generate().members.size(), count);
  }
  EXPECT_TRUE(all_files() == expected);
}

TEST_F(Generation, FilesThatWereMovedAwayAreReported) {
  generate();
  remove({"b.002.milc"});
  options_.count = 3;
  EXPECT_EQ(generate().members.front().plaquette, std::nullopt);
  EXPECT_THAT(log_, says("b.002.milc, are not there"));
  EXPECT_THAT(files_in_folder(), ElementsAre("b.004.milc", "b.006.milc", checkpoint_));
}

TEST_F(Generation, AChainOfOtherParametersIsNotContinued) {
  generate();
  const auto with = [&](auto& option, const auto& value) {
    const auto usual = std::exchange(option, value);
    std::string message = objection();
    option = usual;
    return message;
  };
  EXPECT_THAT(with(options_.chain.beta, 5.71), says(checkpoint_, R"(beta is "5.7", not "5.71")"));
  EXPECT_THAT(with(options_.chain.seed, 8), says("seed"));
  EXPECT_THAT(with(options_.chain.sweeps, 4), says("thermalisation"));
  EXPECT_THAT(with(options_.chain.overrelaxations, 2), says("overrelaxations"));
  EXPECT_THAT(with(options_.spacing, 1), says("spacing"));
  EXPECT_THAT(with(options_.write.format, GaugeFormat::ildg), says("format", "precision"));
  EXPECT_THAT(with(pattern_, folder_ / "b.{}.milc"), says("digits"));
  EXPECT_THAT(with(lattice_, Lattice(context_, {2, 4, 2, 8})), says("2x4x2x4", "2x4x2x8"));

  const std::string old = contents(folder_ / "b.002.milc");
  options_.chain.seed = 8;
  options_.write.overwrite = true;
  EXPECT_EQ(generate().resumed_at, std::nullopt);
  EXPECT_FALSE(contents(folder_ / "b.002.milc") == old);
  EXPECT_EQ(generate().resumed_at, 4);
}

TEST_F(Generation, FilesInTheWayAreRefusedBeforeAnySweep) {
  static_cast<void>(save("another's", "b.004.milc"));
  EXPECT_THAT(objection(), says("b.004.milc", "already exists"));

  remove({"b.004.milc"});
  generate();
  static_cast<void>(save(contents(folder_ / "b.002.milc"), "b.004.milc"));
  EXPECT_THAT(objection(), says("b.004.milc", "already exists"));
}

TEST_F(Generation, NoFileOfAnotherChainIsLeftAmongOurs) {
  generate();
  options_.write.overwrite = true;
  options_.chain.seed = 8;
  options_.count = 1;
  EXPECT_THAT(objection(), says("b.004.milc", "never mixed"));

  // A new chain that was stopped has not yet replaced the last file.
  options_.count = 2;
  const std::string former = contents(folder_ / "b.004.milc");
  generate();
  static_cast<void>(save(former, "b.004.milc"));
  options_.count = 1;
  EXPECT_THAT(objection(), says("b.004.milc", "never mixed"));

  remove({checkpoint_});
  options_.write.overwrite = false;
  pattern_ = folder_ / "b.{}.milc";
  EXPECT_THAT(objection(), says("b.002.milc", "such files: 2"));
  pattern_ = folder_ / "b.{}";
  EXPECT_EQ(generate().members.size(), 1);
}

TEST_F(Generation, ADamagedCheckpointIsReplacedOnlyOnRequest) {
  generate();
  const Folder expected = all_files();
  std::string flipped = expected.at(checkpoint_);
  flipped[flipped.size() / 2] ^= 1;
  for (const auto& [bytes, cause] : {std::pair{flipped, "wrong checksum"},
                                     {flipped.substr(0, flipped.size() / 2), "cut short"}}) {
    static_cast<void>(save(bytes, checkpoint_));
    options_.write.overwrite = false;
    EXPECT_THAT(objection(), says(checkpoint_, cause, "`overwrite`"));
    options_.write.overwrite = true;
    EXPECT_EQ(generate().resumed_at, std::nullopt);
    EXPECT_TRUE(all_files() == expected);
  }
}

TEST_F(Generation, BadOptions) {
  for (const char* name : {"b.milc", "b.%d", "b.{}.{}", "b.{:x}", "{}/b"}) {
    pattern_ = folder_ / name;
    EXPECT_THAT(objection(), says(name, "needs one {}"));
  }
  EXPECT_THAT(message_of([&] { generate_gauge(lattice_, folder_ / "b.{:03}", {}); }),
              says("b.{:03}", "only in an ensemble"));
  pattern_ = folder_ / "missing" / "{}";
  EXPECT_THAT(objection(), says("No such file"));
  pattern_ = folder_ / "{}";
  options_.write.precision = Precision::f64;
  EXPECT_THAT(objection(), says("milc", "f32"));
  options_ = {.chain = {.beta = -1, .sweeps = 0}};
  EXPECT_THAT(objection(), says("beta"));
  options_ = {.count = 0};
  EXPECT_THAT(objection(), says("1 to 100000 files"));
  options_ = {.spacing = 0};
  EXPECT_THAT(objection(), says("spacing"));
  options_ = {.count = 3, .spacing = 1 << 30};
  EXPECT_THAT(objection(), says("at most 2147483647 sweeps"));
}

}  // namespace
}  // namespace quarkline::testing
