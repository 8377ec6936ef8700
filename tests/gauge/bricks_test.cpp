#include "quarkline/lattice/bricks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "quarkline/lattice/geometry.hpp"

namespace quarkline {
namespace {

TEST(Bricks, VisitEachSiteOnce) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Work work{.parities = 1 + trial % 2};
    for (int& extent : work.map.extents) extent = 2 + 2 * static_cast<int>(random() % 6);
    work.map.extents.at(trial % 4) *= 1 + trial % 7;
    const BrickOrder order(work, {.slab = 8 << trial % 3});
    const auto per_parity = static_cast<std::uint32_t>(volume(work.map.extents) / 2);
    std::vector<int> visits(std::size_t{per_parity} * work.parities);
    for (std::uint32_t position = 0; position < visits.size(); ++position) {
      const std::uint32_t site = order.site_at(position);
      const std::uint32_t index = site % (1U << BrickOrder::parity_bit);
      ASSERT_LT(index, per_parity);
      ++visits.at((site >> BrickOrder::parity_bit) * per_parity + index);
    }
    EXPECT_EQ(std::ranges::count(visits, 1), visits.size()) << to_string(work.map.extents);
  }
}

}  // namespace
}  // namespace quarkline
