#include <gmock/gmock.h>

#include <set>

#include "check/verified.hpp"

namespace quarkline {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Verify, EveryModePassesOnUnequalExtents) {
  const VerifyReport report = verify(test_context(), {.extents = {{4, 2, 6, 8}}, .columns = 2});
  EXPECT_TRUE(passes(report));

  std::set<std::string> names;
  for (const VerifyCase& each : report.cases) names.insert(each.name);
  // Three staggered operators have 8 forms and parities, and 13 others have 10.
  EXPECT_EQ(names.size(), (3 * 8 + 13 * 10) * 2 * all_precisions.size() * all_link_formats.size());
}

TEST(Verify, RunsOnADefaultLattice) {
  const VerifyReport report = verify(
      test_context(),
      {.actions = {Action::clover, Action::hisq}, .forms = {Form::schur}, .variants = false});
  EXPECT_TRUE(passes(report));
  EXPECT_EQ(report.geometry.extents(), (Coordinates{4, 6, 8, 10}));
}

TEST(Verify, ComplexPhasesPassInEveryDirection) {
  EXPECT_TRUE(passes(verify(test_context(), {.forms = {Form::schur, Form::full},
                                             .extents = {{6, 2, 4, 6}},
                                             .columns = 1,
                                             .boundary = complex_phases})));
}

TEST(Verify, ZeroLinksPass) {
  EXPECT_TRUE(passes(verify(test_context(), {.forms = {Form::schur, Form::full},
                                             .extents = {{4, 4, 2, 8}},
                                             .columns = 1,
                                             .open_time = true})));
}

TEST(Verify, OpenBoundariesPassWithAnyPhasesInSpace) {
  BoundaryPhases boundary = complex_phases;
  boundary[time_direction] = 0;
  EXPECT_TRUE(passes(verify(test_context(), {.forms = {Form::schur, Form::full},
                                             .extents = {{2, 4, 2, 8}},
                                             .columns = 1,
                                             .boundary = boundary})));
}

class BatchSize : public testing::TestWithParam<int> {};

TEST_P(BatchSize, Passes) {
  EXPECT_TRUE(passes(verify(test_context(), {.forms = {Form::hop, Form::schur, Form::full},
                                             .daggers = {Dagger::yes},
                                             .extents = {{2, 2, 4, 6}},
                                             .columns = GetParam()})));
}

INSTANTIATE_TEST_SUITE_P(Verify, BatchSize, testing::Values(1, 2, 3, 5, 12),
                         testing::PrintToStringParamName());

class CpuKernels : public testing::TestWithParam<InstructionSet> {};

TEST_P(CpuKernels, PassWithEightAndSixteenLanes) {
  if (const Capability set = capability(GetParam()); !set.available) GTEST_SKIP() << set.reason;
  const Coordinates eight_lanes{6, 2, 6, 6};
  const Coordinates sixteen_lanes{4, 4, 8, 4};
  for (const Coordinates& extents : {eight_lanes, sixteen_lanes}) {
    const Context context = test_context({.backend = Backend::cpu, .instruction_set = GetParam()});
    EXPECT_TRUE(passes(verify(context, {.forms = {Form::schur},
                                        .daggers = {Dagger::yes},
                                        .extents = extents,
                                        .columns = 2,
                                        .boundary = complex_phases})));
  }
}

INSTANTIATE_TEST_SUITE_P(Verify, CpuKernels,
                         testing::Values(InstructionSet::baseline, InstructionSet::avx2,
                                         InstructionSet::avx512),
                         [](const auto& test) { return std::string(name(test.param)); });

TEST(Verify, RefusesWhatItCannotRun) {
  const auto run = [](const VerifyOptions& options) {
    return [=] { return verify(test_context(), options); };
  };
  EXPECT_THAT(run({.extents = {{64, 64, 64, 128}}}),
              ThrowsMessage<InputError>(HasSubstr("at most 65536 sites")));
  EXPECT_THAT(run({.columns = 0}), ThrowsMessage<InputError>(HasSubstr("columns")));
  EXPECT_THAT(run({.forms = {}}), ThrowsMessage<InputError>(HasSubstr("at least one")));
}

}  // namespace
}  // namespace quarkline
