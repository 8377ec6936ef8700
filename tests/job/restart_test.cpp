#include "job/job_test.hpp"

namespace quarkline {
namespace {

TEST_F(Jobs, SkipWhatIsFinished) {
  EXPECT_EQ(run(replaced(small_job, "cfg.*", "cfg.10")).count(JobStatus::measured), 1);
  const JobReport report = run(replaced(small_job, "\"cfg.*\"", "['cfg.*', './cfg.9']"));
  ASSERT_EQ(report.items.size(), 2);
  EXPECT_EQ(report.items[0].result, folder / "out/cfg.9.npz");
  EXPECT_EQ(report.items[0].status, JobStatus::measured);
  EXPECT_EQ(report.items[1].status, JobStatus::skipped);
}

TEST_F(Jobs, AreTheSameHoweverTheyAreTyped) {
  run(small_job);
  std::string windows =
      "\xef\xbb\xbf# A comment\n" + replaced(small_job, "mass = 2", "\tmass=20e-1");
  windows += "momenta = [0, 0, 0]\n[solver]\ntolerance = 1e-10\nmax_iterations = 1e3\n";
  for (std::size_t at = 0; (at = windows.find('\n', at)) != std::string::npos; at += 2)
    windows.insert(at, "\r");
  EXPECT_EQ(run(windows).count(JobStatus::skipped), 2);
}

TEST_F(Jobs, NeverMixResults) {
  run(replaced(small_job, "cfg.*", "cfg.9"));
  const std::string other = replaced(small_job, "cfg.*", "cfg.10");
  EXPECT_THAT([&] { run(replaced(other, "mass = 2", "mass = 2.5")); },
              refuses_naming("cfg.9.npz", "quarks.light.mass is 2 there and 2.5"));
  EXPECT_THAT([&] { run(other + "[solver]\ntolerance = 1e-6"); }, refuses_naming("tolerance"));

  write("out/cfg.10.npz", read("out/cfg.9.npz").substr(0, 300));
  EXPECT_THAT([&] { run(other); }, refuses_naming("cfg.10.npz is damaged"));
  write_links("cfg.9", 1);
  EXPECT_THAT([&] { run(small_job); }, refuses_naming("cfg.9.npz", "another gauge file"));
}

TEST_F(Jobs, NoticeAChangeLateInALargeGaugeFile) {
  write_links("large", 1, {8, 8, 8, 4});
  const std::string job = replaced(replaced(small_job, "cfg.*", "large"), "wilson", "staggered");
  run(job);
  std::string bytes = read("large");
  write("large", bytes);
  EXPECT_EQ(run(job).count(JobStatus::skipped), 1);
  bytes.back() ^= 1;
  write("large", bytes);
  EXPECT_THAT([&] { run(job); }, refuses_naming("large.npz", "another gauge file"));
}

TEST_F(Jobs, TakeOnlyConfigurationsFromAPattern) {
  for (const char* name : {"cfg.N.checkpoint", "cfg.1.partial", "cfg.9.info", "cfg.9.npz"})
    write(name, read("cfg.9"));
  EXPECT_EQ(run(small_job, {.check_only = true}).items.size(), 2);
  const std::string by_name = replaced(small_job, "cfg.*", "cfg.N.checkpoint");
  EXPECT_EQ(run(by_name, {.check_only = true}).items.size(), 1);
}

TEST_F(Jobs, RepeatNoiseOnlyOnRequest) {
  const std::string twice =
      small_job + "[sources.a]\nkind = 'noise'\n[sources.b]\nkind = 'noise'\n";
  EXPECT_THAT([&] { run(twice); }, refuses_naming("sources.b.seed", "sources.a"));
  EXPECT_EQ(run(twice + "seed = 0", {.check_only = true}).count(JobStatus::pending), 2);
}

TEST_F(Jobs, FixTheGaugeForQuarksFromTwoSites) {
  const std::string job = replaced(small_job, "= \"here\"", "= ['here', 'there']") +
                          "[sources.there]\nkind = 'point'\nsite = [0, 0, 3, 2]\n";
  run(replaced(job, "cfg.*", "cfg.9"));
  EXPECT_THAT([&] { run(job + "[gauge_fixing]\ngauge = 'none'"); },
              refuses_naming("gauge_fixing.gauge is \"coulomb\" there"));
}

TEST_F(Jobs, UseMultigridForTheQuarksThatItTakes) {
  const std::string job = small_job + "[solver]\nsolver = 'multigrid'\nmax_iterations = ";
  // No Krylov solver gets there in so few iterations.
  EXPECT_EQ(run(job + "4").count(JobStatus::measured), 2);
  on_first([&] { std::filesystem::remove_all(folder / "out"); });
  EXPECT_EQ(run(replaced(job, "wilson", "staggered") + "100").count(JobStatus::measured), 2);
}

TEST_F(Jobs, StoreNothingThatDidNotConverge) {
  for (const char* limit : {"[solver]", "[gauge_fixing]"}) {
    const JobReport report = run(small_job + limit + "\nmax_iterations = 1");
    EXPECT_EQ(report.count(JobStatus::unconverged), 2);
    EXPECT_THAT(report.items[0].failure, testing::HasSubstr("after 1 iterations"));
    EXPECT_FALSE(exists("out/cfg.9.npz"));
  }
  EXPECT_EQ(run(small_job).count(JobStatus::measured), 2);
}

TEST_F(Jobs, GoOnPastACorruptFile) {
  std::string bytes = read("cfg.9");
  bytes.back() ^= 1;
  write("cfg.9", bytes);
  EXPECT_THAT([&] { run(small_job); }, refuses_naming("1 of 2", "cfg.9", "checksum"));
  EXPECT_FALSE(exists("out/cfg.9.npz"));
  EXPECT_TRUE(exists("out/cfg.10.npz"));
}

}  // namespace
}  // namespace quarkline
