#include <gmock/gmock.h>

#include <algorithm>

#include "check/verified.hpp"

namespace quarkline {
namespace {

/// The Schur complement hops from both parities, so it needs every face of the halo.
VerifyOptions halo_cases(const Coordinates& extents, Dagger dagger) {
  return {.actions = {Action::clover, Action::staggered, Action::hisq},
          .forms = {Form::schur},
          .daggers = {dagger},
          .extents = extents,
          .columns = 2,
          .boundary = complex_phases,
          .variants = false};
}

class PartitionMask : public testing::TestWithParam<int> {};

TEST_P(PartitionMask, PassesOrRefusesEachLocalExtentInEachDirection) {
  Directions partition{};
  for (int mu = 0; mu < dimensions; ++mu) partition.at(mu) = (GetParam() >> mu & 1) != 0;
  const Context context = test_context({.partition = partition});

  Coordinates extents{2, 4, 6, 8};
  for (const Dagger dagger : {Dagger::no, Dagger::yes, Dagger::yes, Dagger::no}) {
    VerifyOptions options = halo_cases(extents, dagger);
    options.actions = {Action::clover, Action::staggered};
    EXPECT_TRUE(passes(verify(context, options)));

    options.actions = {Action::hisq};
    const auto shortest = std::ranges::find(extents, 2) - extents.begin();
    if (partition.at(shortest)) {
      EXPECT_THAT([&] { return verify(context, options); },
                  testing::ThrowsMessage<InputError>(testing::HasSubstr("at least 4")));
      options.extents->at(shortest) = 4;
    }
    EXPECT_TRUE(passes(verify(context, options)));
    std::ranges::rotate(extents, extents.begin() + 1);
  }
}

INSTANTIATE_TEST_SUITE_P(Halos, PartitionMask, testing::Range(0, 16),
                         testing::PrintToStringParamName());

TEST(Halos, EveryModePassesWithAllDirectionsPartitionedAndOpenTime) {
  const Context context = test_context({.partition = {true, true, true, true}});
  EXPECT_TRUE(
      passes(verify(context, {.extents = {{4, 4, 4, 4}}, .columns = 1, .open_time = true})));
}

class RealRanks : public testing::Test {
 public:
  void SetUp() override {
    if (rank_count == 1) GTEST_SKIP() << "this needs mpiexec";
  }

  static void expect_pass(const Coordinates& ranks, Coordinates extents) {
    for (int mu = 0; mu < dimensions; ++mu) extents[mu] *= ranks[mu];
    EXPECT_TRUE(passes(verify(test_context({.ranks = ranks}), halo_cases(extents, Dagger::no))))
        << "on the rank grid " << to_string(ranks);
  }

  int rank_count = Communicator::world().size();
};

TEST_F(RealRanks, PassWhenSplitInEachDirection) {
  for (int mu = 0; mu < dimensions; ++mu) {
    Coordinates ranks{1, 1, 1, 1};
    Coordinates local_extents{2, 2, 2, 2};
    ranks[mu] = rank_count;
    local_extents[mu] = 4;
    local_extents[(mu + 1) % dimensions] = 6;
    expect_pass(ranks, local_extents);
  }
}

TEST_F(RealRanks, PassWhenSplitInTwoDirections) {
  if (rank_count != 4) GTEST_SKIP() << "this needs four ranks";
  expect_pass({2, 2, 1, 1}, {4, 4, 2, 2});
  expect_pass({1, 2, 1, 2}, {2, 4, 2, 6});
}

TEST_F(RealRanks, PassWithLayersTwistsAndOpenBoundaries) {
  const Coordinates ranks{1, 1, rank_count / 2, 2};
  EXPECT_TRUE(passes(verify(test_context({.ranks = ranks}),
                            {.actions = {Action::twisted_clover, Action::mobius, Action::laplacian},
                             .forms = {Form::balanced},
                             .link_formats = {LinkFormat::compressed},
                             .extents = {{2, 2, 4, 8}},
                             .columns = 2,
                             .boundary = open_in_time})));
}

TEST_F(RealRanks, PassOnTheDefaultLatticeWithOpenTime) {
  EXPECT_TRUE(passes(verify(test_context(), {.actions = {Action::wilson, Action::asqtad},
                                             .forms = {Form::full},
                                             .columns = 1,
                                             .open_time = true})));
}

}  // namespace
}  // namespace quarkline
