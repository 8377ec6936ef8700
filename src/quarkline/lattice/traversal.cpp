#include "quarkline/lattice/traversal.hpp"

#include <algorithm>
#include <cmath>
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

/// The first index of each packet. A GPU's warps stay together, so that their loads do.
std::vector<std::uint32_t> packets_in_order(const Lattice& lattice, int parity,
                                            const Sweep& sweep) {
  Layout& layout = lattice.layout();
  const bool on_gpu = lattice.context().device().backend() == Backend::cuda;
  const int run_sites = on_gpu ? sites_per_group(Backend::cuda) : layout.packet_sites();
  const auto part = [](int x, int extent) { return extent > 0 ? x / extent : 0; };
  std::vector<std::array<int, 3>> runs;
  for (int first = 0; first < layout.sites_per_parity(); first += run_sites) {
    const auto [x, y, z, t] = layout.coordinates(parity, first);
    runs.push_back({part(z, sweep.slab_z), part(y, sweep.slab_y), first});
  }
  std::ranges::sort(runs);
  std::vector<std::uint32_t> packets;
  for (const auto& run : runs) {
    const int end = std::min(run.back() + run_sites, layout.sites_per_parity());
    for (int first = run.back(); first < end; first += layout.packet_sites())
      packets.push_back(first);
  }
  return packets;
}

}  // namespace

Sweep choose_sweep(const Lattice& lattice, int depth, int site_bytes) {
  const Device& device = lattice.context().device();
  const Coordinates& cell = lattice.layout().cell();
  // An H100's cache is two halves that hold copies, and CPU threads sweep slabs of their own.
  const double shares =
      device.backend() == Backend::cuda ? 3.5 : 2.0 * std::min(device.processors(), 8);
  const double row_bytes =
      1.0 * site_bytes * lattice.layout().sites_per_parity() / cell[1] / cell[2] / cell[3];
  const double rows = static_cast<double>(device.cache_bytes()) / shares / (2 * depth * row_bytes);
  // Cutting y breaks up runs of memory, so slabs are kept at least twice as wide as thick.
  const double thickness = std::max({rows / cell[1], std::min(std::sqrt(rows / 2), 8.0), 2.0});
  const auto equal_cut = [](int extent, double most) {
    return most >= extent ? 0 : static_cast<int>(std::ceil(extent / std::ceil(extent / most)));
  };
  return {equal_cut(cell[1], std::max(1.01 * rows / thickness, 12.0)),
          equal_cut(cell[2], thickness)};
}

Traversal::Traversal(const Lattice& lattice, int depth, const Sweep& sweep) {
  Layout& layout = lattice.layout();
  const Queue& queue = lattice.context().queue();
  const int packet_sites = layout.packet_sites();
  const bool has_halos = lattice.geometry().has_halos();
  interior_.fill({.sites = layout.sites_per_parity()});
  if (!has_halos && sweep == Sweep{}) return;
  for (int parity = 0; parity < 2; ++parity) {
    std::vector<std::uint32_t> packets = packets_in_order(lattice, parity, sweep);
    const auto boundary = std::ranges::stable_partition(packets, [&](int first) {
      for (int i = first; has_halos && i < first + packet_sites; ++i) {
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
