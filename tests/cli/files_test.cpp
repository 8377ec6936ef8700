#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace quarkline::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Files : public Program {};

TEST_F(Files, ConvertPrintsWhatInspectDoesOfItsOutput) {
  generate_field();
  const double plaquette = json::parse(run("inspect field --json").out).at("plaquette");
  for (const std::string format : {"nersc", "ildg", "scidac", "milc", "openqcd"}) {
    const Outcome made = run("convert field copy --force --json --format " + format);
    ASSERT_EQ(made.status, 0) << made.err;
    EXPECT_EQ(made.out, run("inspect copy --json").out);
    EXPECT_EQ(json::parse(made.out).at("format"), format);
    EXPECT_NEAR(json::parse(made.out).at("plaquette"), plaquette, 1e-8);
  }
  EXPECT_THAT(run("convert field copy --format ildg").err,
              testing::ContainsRegex("already exists.* --force"));
  EXPECT_THAT(run("convert field other").err, HasSubstr("--format"));
}

TEST_F(Files, GenerateExtendsAnEnsembleAndRefusesAnotherChain) {
  const std::string generate = "generate 'b.{}' --dims 4,4,4,4 --sweeps 3 --format ildg --json ";
  ASSERT_EQ(run(generate + "--beta 6 --count 1 --spacing 2").status, 0);
  const json result = json::parse(run(generate + "--beta 6.0 --count 2 --spacing 2").out);
  EXPECT_EQ(result.at("resumed_at"), 3);
  EXPECT_EQ(result.at("files").at(1).at("file"), "b.5");
  EXPECT_EQ(result.at("files").at(1).at("plaquette"), result.at("plaquette"));
  ASSERT_EQ(run("generate one --dims 4,4,4,4 --beta 6 --sweeps 5 --format ildg").status, 0);
  EXPECT_TRUE(read("b.5") == read("one"));

  const Outcome other = run(generate + "--beta 5.9 --count 3 --spacing 2");
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("another chain"));
  EXPECT_THAT(run(generate + "--beta 6 --count 3").err, HasSubstr("--spacing"));

  const json fields = json::parse(run("inspect --field b.5 --json").out);
  EXPECT_EQ(fields.at("kind"), "colour-matrix");
  EXPECT_NEAR(fields.at("norm2").at(3), 3 * 256, 1e-10);
}

// The disk is a file system of the test's own, with room for one file of 144 KiB and not for two.
TEST_F(Files, OnAFullDiskTheLastGoodFileSurvives) {
  const auto on_small_disk = [&](const std::string& commands) {
    return shell("mkdir -p disk; unshare -rm sh -c 'mount -t tmpfs -o size=200k none disk && " +
                 commands + "' " + QUARKLINE_PROGRAM);
  };
  if (on_small_disk("true").status != 0) GTEST_SKIP() << "this user cannot mount a file system";
  generate_field();
  const Outcome outcome = on_small_disk(
      "cp field disk; $0 convert field disk/field --format ildg --force; echo $?; ls disk; "
      "cmp field disk/field");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "2\nfield\n");
  EXPECT_THAT(outcome.err, HasSubstr("the disk is full"));
}

}  // namespace
}  // namespace quarkline::cli
