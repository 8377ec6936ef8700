#include "support/fields.hpp"

namespace quarkline {
namespace {

TEST(Geometry, RefusesBadExtentsByName) {
  EXPECT_THAT([] { Geometry({4, 5, 4, 4}); }, refuses_naming("4x5x4x4", "odd"));
  EXPECT_THAT([] { Geometry({4, 0, 4, 4}); }, refuses_naming("4x0x4x4", "range"));
  EXPECT_THAT([] { Geometry({1024, 1024, 1024, 1024}); },
              refuses_naming("sites on a rank", "limit"));
}

TEST(Geometry, RefusesBadRankGridsByName) {
  EXPECT_THAT([] { Geometry({4, 4, 4, 6}, 0, 2, {{1, 1, 1, 2}}); },
              refuses_naming("1x1x1x2", "4x4x4x6"));
  EXPECT_THAT([] { Geometry({4, 4, 4, 8}, 0, 4, {{1, 1, 1, 2}}); },
              refuses_naming("needs 2 ranks", "has 4"));
  EXPECT_THAT([] { Geometry({6, 6, 6, 6}, 0, 2); }, refuses_naming("6x6x6x6", "2 boxes"));
}

TEST(Geometry, ChoosesTheLeastSurfaceAndAvoidsThinSlices) {
  EXPECT_EQ(Geometry({8, 8, 8, 8}, 0, 2).ranks(), (Coordinates{1, 1, 1, 2}));
  EXPECT_EQ(Geometry({8, 8, 8, 8}, 0, 4).ranks(), (Coordinates{1, 1, 2, 2}));
  EXPECT_EQ(Geometry({64, 8, 8, 8}, 0, 4).ranks(), (Coordinates{4, 1, 1, 1}));
}

TEST(Geometry, NeighboursHoldTheNextBoxes) {
  const Coordinates extents{4, 12, 8, 16};
  const Coordinates ranks{1, 3, 2, 4};
  for (int rank = 0; rank < 24; ++rank) {
    const Geometry here(extents, rank, 24, ranks);
    for (int mu = 0; mu < dimensions; ++mu) {
      const Geometry next(extents, here.neighbour_rank(mu, 1), 24, ranks);
      Coordinates expected = here.origin();
      expected[mu] = (expected[mu] + here.local_extents()[mu]) % extents[mu];
      EXPECT_EQ(next.origin(), expected);
      EXPECT_EQ(next.neighbour_rank(mu, -1), rank);
    }
  }
}

}  // namespace
}  // namespace quarkline
