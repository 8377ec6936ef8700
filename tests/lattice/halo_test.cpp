#include "quarkline/device/trigger.hpp"
#include "quarkline/lattice/border.hpp"
#include "quarkline/lattice/halo_plan.hpp"
#include "quarkline/lattice/layout.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/lattice/traversal.hpp"
#include "support/fields.hpp"

namespace quarkline {
namespace {

Directions directions(int mask) {
  return {(mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0, (mask & 8) != 0};
}

TEST(Border, HoldsTheNeighboursSitesCornersIncluded) {
  const Coordinates extents{2, 6, 4, 8};
  const Field whole = gaussian_noise(Lattice(alone(), extents),
                                     {.kind = FieldKind::colour_matrix, .columns = 2}, 1);
  for (int mask = 0; mask < 16; ++mask) {
    const Field field = gaussian_noise(
        Lattice(test_context({.partition = directions(mask)}), extents), whole.shape(), 1);
    Border border(field.lattice());
    const Field extended = border.extend(field);
    EXPECT_TRUE(extended.download() == box_of(whole, border.grown().geometry())) << mask;
    EXPECT_TRUE(border.crop(extended).download() == field.download()) << mask;
  }
}

TEST(HaloPlan, RunsTheInteriorWhileFacesAreInFlight) {
  const Context context = test_context({.timeout = std::chrono::seconds(30)});
  const Communicator& ranks = context.communicator();
  if (ranks.size() == 1) GTEST_SKIP() << "needs several ranks";
  HaloPlan plan(Lattice(context, {2, 2, 2, 4 * ranks.size()}), {.record_bytes = 4});
  const Queue& queue = context.queue();
  constexpr int face = step_slot(time_direction, 1);

  // Only rank 0 can pack before its own interior has run: a trigger holds the others' queues back,
  // or, where the queue is the host itself, a barrier does.
  std::optional<ManualTrigger> trigger;
  if (ranks.rank() > 0 && queue.kind() == QueueKind::non_blocking) trigger.emplace(queue);
  const bool waits_on_host = ranks.rank() > 0 && !trigger;
  if (waits_on_host) ranks.barrier();
  std::byte received{};
  plan.run(
      [&](const HaloView& halo) { queue.fill(halo.faces[face], std::byte(ranks.rank() + 1), 16); },
      [&] {
        if (ranks.rank() == 0) queue.wait();
        if (!waits_on_host) ranks.barrier();
        trigger.reset();
      },
      [&](const HaloView& halo) { queue.copy(&received, halo.faces[face], 1); });
  queue.wait();
  EXPECT_EQ(static_cast<int>(received), (ranks.rank() + 1) % ranks.size() + 1);
}

std::vector<int> indices(const Lattice& lattice, const SiteList& list) {
  const int packet_sites = lattice.layout().packet_sites();
  std::vector<std::uint32_t> packets(list.sites / packet_sites);
  lattice.context().queue().copy(packets.data(), list.packets, packets.size() * sizeof(packets[0]));
  lattice.context().queue().wait();
  std::vector<int> result;
  for (const std::uint32_t first : packets) {
    for (int i = 0; i < packet_sites; ++i) result.push_back(static_cast<int>(first) + i);
  }
  return result;
}

TEST(Traversal, VisitsEachSiteOnceAndKeepsFacesOutOfTheInterior) {
  const Lattice lattice(test_context({.communicator = Communicator(), .partition = directions(9)}),
                        {20, 6, 10, 16});
  const Traversal order(lattice, 3, {.slab_y = 4, .slab_z = 3});
  for (const Sites parity : {Sites::even, Sites::odd}) {
    std::vector<int> visited = indices(lattice, order.interior(parity));
    EXPECT_FALSE(visited.empty());
    for (const int index : visited) {
      const auto [x, y, z, t] = lattice.layout().coordinates(static_cast<int>(parity), index);
      ASSERT_TRUE(x >= 3 && x < 17 && t >= 3 && t < 13);
    }
    std::ranges::copy(indices(lattice, order.boundary(parity)), std::back_inserter(visited));
    std::ranges::sort(visited);
    ASSERT_EQ(std::ssize(visited), lattice.layout().sites_per_parity());
    for (int expected = 0; const int index : visited) ASSERT_EQ(index, expected++);
  }
}

}  // namespace
}  // namespace quarkline
