#include "job/job_test.hpp"

namespace quarkline {
namespace {

struct Mistake {
  std::string right;
  std::string wrong;
  std::string place;
  std::string cause;
};

TEST_F(Jobs, NameEachMistakeBeforeAnyWork) {
  const std::string point = "kind = \"point\"\nsite = [1, 0, 3, 2]";
  const std::vector<Mistake> mistakes{
      {"mass", "mas", "line 5: unknown key 'mas' in [quarks.light]", "did you mean 'mass'?"},
      {"configurations", "configs", "line 1: unknown key 'configs'", "mean 'configurations'?"},
      {"[sources.", "[source.", "line 6", "did you mean 'sources'?"},
      {"kind = \"point", "Kind = \"point", "line 7", "did you mean 'kind'?"},
      {"\"point\"", "\"wall\"", "line 8: unknown key 'site'", "kind, smearing, time"},
      {"wilson", "wislon", "line 4", "did you mean 'wilson'?"},
      {"wilson", "clover", "line 3", "needs csw"},
      {"mass = 2", "mass = \"2\"", "line 5", "needs a finite number, not the text \"2\""},
      {"\"wilson\"", "\"mobius\"\nls = 3", "line 3", "Ls must be even"},
      {"\"wilson\"", "\"twisted\"\nmu = 1\nepsilon = 1", "line 6", "doublet"},
      {"mass = 2\n[sources.here]\n" + point,
       "mass = 2\ntime_boundary = 'open'\n[sources.here]\nkind = 'point'", "line 12",
       "open boundary"},
      {"mass = 2", "mass = nan", "line 5", "finite"},
      {"mass = 2", "mass = 2,5", "line 5", "numbers like 0.5"},
      {"\"wilson\"", "wilson", "line 4", "text in \"quotes\""},
      {"gammas = [\"g5\"]", "tolerance = 1e-8", "]; the choices are", "the last [table] above it"},
      {"output", "trajectories = 9\noutput", "line 2", "a job for hmc"},
      {"\"wilson\"", "“wilson”", "line 4", "typographic quotes"},
      {"mass = 2", "mass = −2", "line 5", "typographic dash"},
      {"mass = 2", "mass\u00a0= 2", "line 5", "no-break"},
      {"\n", "\r", "line 1", "line ends"},
      {"3, 2]", "3, 4]", "line 8", "outside the lattice 4x2x4x4"},
      {"3, 2]", "3, 2.5]", "line 8", "a whole number, not 2.5"},
      {"3, 2]", "3]", "line 8", "a list of 4 whole numbers"},
      {"3, 2]", "3, 4294967296]", "line 8", "32 bits"},
      {"= \"light\"", "= \"lihgt\"", "line 11", "did you mean 'light'?"},
      {"[\"g5\"]", "[\"gamma5\"]", "line 13", "no gamma matrix"},
      {"[\"g5\"]", "[]", "line 13", "a list with entries"},
      {"gammas = [\"g5\"]", "max_momentum_squared = 1000", "line 13", "from 0 to 50"},
      {"\"mesons\"", "\"traces\"", "line 12", "must be noise"},
      {point, "kind = \"noise\"\ntime = 0", "line 12", "spin = true"},
      {"[quarks.light]", "[quarks]", "line 4", "[quarks.NAME]"},
      {"[measurements.pion]", "[measurements.\"../pion\"]", "line 9", "letters, digits"},
      {"[sources.here]", "[smearings.s]\nwidth = 4\nsteps = 5\n[sources.here]", "line 6", "24 to"},
      {"output = \"out\"", "", "job.toml", "output is missing"},
      {"\"out\"", "\"cfg.9\"", "cfg.9", "cannot"},
      {"cfg.*", "cgf.*", "job.toml", "no file matches"},
      {"\"cfg.*\"", "['cfg.*', 'job.toml']", "job.toml", "format"},
  };
  for (const auto& [right, wrong, place, cause] : mistakes) {
    const std::string text = replaced(small_job, right, wrong);
    EXPECT_THAT([&] { run(text); }, refuses_naming(place, cause)) << wrong;
  }
  EXPECT_THAT([&] { run(std::string("\xff\xfeo\0", 4)); }, refuses_naming("UTF-16"));
  EXPECT_THAT([&] { run("# To do"); }, refuses_naming("has no keys"));
  EXPECT_THAT([&] { run(std::string(2 << 20, '#')); }, refuses_naming("at most"));
  EXPECT_THAT([&] { run_job(context, folder / "absent"); }, refuses_naming("absent"));
  EXPECT_FALSE(exists("out"));
}

TEST_F(Jobs, CheckEveryGaugeFileFirst) {
  write_links("cfg.11", 1, {4, 4, 4, 4});
  EXPECT_THAT([&] { run(small_job); }, refuses_naming("cfg.11", "4x4x4x4", "4x2x4x4"));
  write("cfg.11", read("cfg.10").substr(0, 2000));
  EXPECT_THAT([&] { run(small_job); }, refuses_naming("cfg.11"));

  on_first([&] { std::filesystem::create_directory(folder / "b"); });
  write_links("b/cfg.9", 1);
  EXPECT_THAT([&] { run(replaced(small_job, "\"cfg.*\"", "['cfg.9', 'b/*']")); },
              refuses_naming("same name"));
  EXPECT_FALSE(exists("out"));
}

TEST_F(Jobs, CheckThatTheirQuarksFitTheRankGrid) {
  context = test_context({.partition = {false, true, false, false}});
  EXPECT_EQ(run(small_job, {.check_only = true}).count(JobStatus::pending), 2);
  EXPECT_THAT([&] { run(replaced(small_job, "wilson", "hisq"), {.check_only = true}); },
              refuses_naming("at least 4"));
}

TEST_F(Jobs, OfTheExamplesPassTheCheck) {
  on_first([&] { std::filesystem::create_directory(folder / "ensemble"); });
  write_links("ensemble/b6.100.nersc", 1, {4, 2, 4, 8});
  for (const char* name : {"spectrum.toml", "charges.toml"}) {
    const std::string text = read(std::filesystem::path(QUARKLINE_EXAMPLES) / name);
    EXPECT_EQ(run(text, {.check_only = true}).count(JobStatus::pending), 1);
  }
  EXPECT_FALSE(exists("results"));
}

}  // namespace
}  // namespace quarkline
