#include "quarkline/lattice/traversal.hpp"

#include <algorithm>
#include <vector>

#include "quarkline/lattice/layout.hpp"

namespace quarkline {
namespace {

bool reaches_other_rank(const Geometry& geometry, const Coordinates& x, int depth) {
  for (int mu = 0; mu < dimensions; ++mu) {
    const bool near_face = x[mu] < depth || x[mu] >= geometry.local_extents()[mu] - depth;
    if (geometry.partitioned()[mu] && near_face) return true;
  }
  return false;
}

}  // namespace

Traversal::Traversal(const Lattice& lattice, int depth, int /*site_bytes*/) {
  const Layout& layout = lattice.layout();
  const Queue& queue = lattice.context().queue();
  const int packet_sites = layout.packet_sites();
  interior_.fill({.sites = layout.sites_per_parity()});
  if (!lattice.geometry().has_halos()) return;
  for (int parity = 0; parity < 2; ++parity) {
    std::vector<std::uint32_t> packets;
    for (int first = 0; first < layout.sites_per_parity(); first += packet_sites)
      packets.push_back(first);
    const auto boundary = std::ranges::stable_partition(packets, [&](int first) {
      for (int i = first; i < first + packet_sites; ++i) {
        if (reaches_other_rank(lattice.geometry(), layout.coordinates(parity, i), depth))
          return false;
      }
      return true;
    });
    packets_[parity] = Buffer(queue, packets.size() * sizeof(std::uint32_t));
    auto* on_device = packets_[parity].data<std::uint32_t>();
    queue.copy(on_device, packets.data(), packets_[parity].size());
    queue.wait();
    const auto inner = static_cast<int>(packets.size() - boundary.size());
    interior_[parity] = {on_device, inner * packet_sites};
    boundary_[parity] = {on_device + inner, static_cast<int>(boundary.size()) * packet_sites};
  }
}

}  // namespace quarkline
