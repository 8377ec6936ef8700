#pragma once

#include <vector>

#include "quarkline/device/buffer.hpp"
#include "quarkline/device/launch.hpp"
#include "quarkline/lattice/geometry.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline {

/// The order in which one back end stores the sites of a box, with the tables that kernels need.
class Layout {
 public:
  Layout(const Queue& queue, const Geometry& geometry);

  /// Tables are made on first use, so that a field too large for the memory is refused before that.
  [[nodiscard]] const SiteMap& map();
  [[nodiscard]] int sites_per_parity() const { return sites_per_parity_; }
  /// The room that one parity takes in a field with records of this size.
  [[nodiscard]] std::size_t parity_bytes(std::size_t record_bytes) const;
  /// How many partial results a reduction over so many sites leaves.
  [[nodiscard]] int groups(int sites) const;

  /// The box that the first sites of all packets lie in.
  [[nodiscard]] const Coordinates& cell() const { return cell_; }
  /// The sites in one entry of a SiteList.
  [[nodiscard]] int packet_sites() const;
  [[nodiscard]] Coordinates coordinates(int parity, int index);

  /// Passes over memory take turns in direction, so that each starts on what is still in the cache.
  bool next_pass_is_backward() { return backward_ = !backward_; }

 private:
  void tabulate_orbits();

  Queue queue_;
  Backend backend_;
  int sites_per_parity_;
  Coordinates cell_;
  SiteMap map_;
  bool backward_ = true;
  std::array<Buffer, 2> orbits_;
  std::array<Buffer, 2> first_members_;
};

}  // namespace quarkline
