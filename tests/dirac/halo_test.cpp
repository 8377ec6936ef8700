#include <random>
#include <thread>

#include "quarkline/dirac/actions.hpp"
#include "quarkline/lattice/noise.hpp"
#include "support/fields.hpp"

namespace quarkline {
namespace {

constexpr Directions everywhere{true, true, true, true};

struct Job {
  int action;
  Field in;
  Values isolated;
};

Dirac make(const GaugeField& links, int action) {
  return action == 0 ? clover(links, {.csw = 1}) : hisq(links, {});
}

/// Depths 1 and 3, with each precision and several batch sizes, each run on an operator of its own.
std::vector<Job> isolated_jobs(const GaugeField& links) {
  std::vector<Job> jobs;
  for (const int action : {0, 1}) {
    for (const Precision precision : all_precisions) {
      for (const int columns : {1, 3}) {
        const Dirac dirac = make(links, action);
        Field in = gaussian_noise(links.lattice(), dirac.shape(precision, columns), jobs.size());
        Values result = dirac(in).download();
        jobs.push_back({action, std::move(in), std::move(result)});
      }
    }
  }
  return jobs;
}

TEST(Halos, InterleavingDepthsPrecisionsAndBatchesGivesTheBitsOfIsolatedRuns) {
  const GaugeField links =
      random_gauge(Lattice(test_context({.partition = everywhere}), {4, 4, 8, 8}), 1);
  const std::vector<Job> jobs = isolated_jobs(links);
  const std::array shared{make(links, 0), make(links, 1)};
  std::mt19937 same_on_all_ranks(1);
  std::vector<std::pair<const Job*, Field>> results;
  for (int round = 0; round < 60; ++round) {
    const Job& job = jobs[same_on_all_ranks() % jobs.size()];
    results.emplace_back(&job, shared.at(job.action)(job.in));
  }
  for (const auto& [job, out] : results)
    EXPECT_TRUE(out.download() == job->isolated) << out.description();
}

TEST(Halos, ThousandsOfApplicationsWithRandomDelaysGiveIdenticalBits) {
  const Lattice lattice(test_context({.partition = {false, false, true, true}}), {2, 2, 8, 8});
  const Dirac dirac = hisq(random_gauge(lattice, 1), {.mass = 0.1});
  const auto power_iteration = [&](bool delayed) {
    std::mt19937 own(lattice.context().communicator().rank());
    Field v = gaussian_noise(lattice, dirac.shape(), 2);
    Field next = v.copy();
    for (int round = 0; round < 1000; ++round) {
      if (delayed && own() % 8 == 0)
        std::this_thread::sleep_for(std::chrono::microseconds(own() % 300));
      dirac.apply(next, v);
      axpby(0.25, next, 0, v);
    }
    return v.download();
  };
  const Values undisturbed = power_iteration(false);
  EXPECT_TRUE(std::isnormal(undisturbed[0].real()));
  EXPECT_TRUE(power_iteration(true) == undisturbed);
}

}  // namespace
}  // namespace quarkline
