#include "quarkline/lattice/halo_plan.hpp"

#include <fmt/core.h>

#include <ranges>

namespace quarkline {
namespace {

HaloView empty_view(const Geometry& geometry, int depth) {
  require_halo_depth(geometry, depth);
  HaloView view{.depth = depth};
  const Coordinates& extents = geometry.local_extents();
  for (int mu = 0; mu < dimensions; ++mu) {
    view.layer_sites[mu] = static_cast<int>(volume(extents) / extents[mu] / 2);
  }
  return view;
}

std::vector<int> partitioned_faces(const Geometry& geometry, const HaloShape& shape) {
  std::vector<int> faces;
  for (int mu = 0; mu < dimensions; ++mu) {
    if (geometry.partitioned()[mu] && shape.directions[mu])
      faces.insert(faces.end(), {step_slot(mu, 1), step_slot(mu, -1)});
  }
  return faces;
}

std::vector<Channel> channels(const Geometry& geometry, const HaloShape& shape,
                              const HaloView& view) {
  std::vector<Channel> result;
  for (const int face : partitioned_faces(geometry, shape)) {
    const int mu = face / 2;
    const int direction = face == step_slot(mu, 1) ? 1 : -1;
    const auto sites = static_cast<std::size_t>(view.layer_sites[mu]) * shape.depth;
    result.push_back({.send_to = geometry.neighbour_rank(mu, -direction),
                      .receive_from = geometry.neighbour_rank(mu, direction),
                      .bytes = sites * shape.columns * shape.record_bytes});
  }
  return result;
}

}  // namespace

void require_halo_depth(const Geometry& geometry, int depth) {
  for (int mu = 0; mu < dimensions; ++mu) {
    if (!geometry.partitioned()[mu] || geometry.local_extents()[mu] >= depth) continue;
    throw InputError(fmt::format(
        "a {}-hop operator needs a local extent of at least {} in each split direction, but the "
        "rank grid {} leaves {} in {}",
        depth, depth + depth % 2, to_string(geometry.ranks()), geometry.local_extents()[mu],
        "xyzt"[mu]));
  }
}

HaloPlan::HaloPlan(const Lattice& lattice, const HaloShape& shape, Caller caller)
    : shape_(shape),
      view_(empty_view(lattice.geometry(), shape.depth)),
      faces_(partitioned_faces(lattice.geometry(), shape)),
      exchange_(lattice.context().network(), channels(lattice.geometry(), shape, view_), caller) {}

HaloView HaloPlan::outgoing() const {
  HaloView view = view_;
  for (const auto [channel, face] : std::views::enumerate(faces_))
    view.faces[face] = exchange_.send_buffer(channel);
  return view;
}

HaloView HaloPlan::incoming() const {
  HaloView view = view_;
  for (const auto [channel, face] : std::views::enumerate(faces_)) {
    view.faces[face] = const_cast<std::byte*>(exchange_.receive_buffer(channel));
  }
  return view;
}

}  // namespace quarkline
