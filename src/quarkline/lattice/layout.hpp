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

  [[nodiscard]] const SiteMap& map() const { return map_; }
  [[nodiscard]] int sites_per_parity() const { return sites_per_parity_; }
  /// The room that one parity takes in a field with records of this size.
  [[nodiscard]] std::size_t parity_bytes(std::size_t record_bytes) const;
  /// How many partial results a reduction over so many sites leaves.
  [[nodiscard]] int groups(int sites) const;

  /// The sites in one entry of a SiteList.
  [[nodiscard]] int packet_sites() const;
  [[nodiscard]] Coordinates coordinates(int parity, int index) const;

 private:
  void lay_out_orbits(const Queue& queue);

  Backend backend_;
  int sites_per_parity_;
  SiteMap map_;
  std::array<Buffer, 2> orbits_;
  std::array<Buffer, 2> first_members_;
};

}  // namespace quarkline
