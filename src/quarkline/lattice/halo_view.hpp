#pragma once

#include "quarkline/lattice/access.hpp"

namespace quarkline {

/// The faces of a halo as a kernel sees them. A face holds plain records, indexed
/// [column][layer][site of one parity in the plane], which is the same on every back end.
struct HaloView {
  /// Indexed by step_slot(mu, 1) and step_slot(mu, -1): the faces that a forward and a backward
  /// hop read. Null in a direction that is not partitioned.
  std::array<std::byte*, 2 * std::size_t{dimensions}> faces{};
  Coordinates layer_sites{};
  int depth = 0;

  [[nodiscard]] QL_INLINE bool partitioned(int mu) const {
    return faces[step_slot(mu, 1)] != nullptr;
  }

  /// Whether a step from the site leaves this rank.
  template <class Site>
  QL_INLINE auto crosses(const Site& site, int mu, int distance) const {
    const auto x = site.coordinate(mu) + (partitioned(mu) ? distance : 0);
    return distance > 0 ? x >= site.map->extents[mu] : x < 0;
  }

  /// The value at the end of a step, in the lanes where it leaves this rank.
  template <class F, class Site>
  QL_INLINE auto receive(const Site& site, int mu, int distance, int column) const {
    const auto layer =
        site.coordinate(mu) + distance + (distance > 0 ? -site.map->extents[mu] : depth);
    return decode<typename F::Real>(Site::template gather<typename F::Stored, 2 * F::size>(
        face<F>(mu, distance, column), record_bytes<F>, slot(site, mu, layer),
        crosses(site, mu, distance)));
  }

  /// Whether the neighbouring rank's hops in this direction reach the site.
  template <class Site>
  QL_INLINE auto is_reached(const Site& site, int mu, int direction) const {
    return crosses(site, mu, -direction * depth);
  }

  template <class F, class Site>
  QL_INLINE void send(const Site& site, int mu, int direction,
                      const Tensor<NumberOf<Site>, F::size>& value) const {
    using Stored = F::Stored;
    const auto layer = site.coordinate(mu) - (direction > 0 ? 0 : site.map->extents[mu] - depth);
    Site::template scatter<Stored>(face<F>(mu, direction, site.column), record_bytes<F>,
                                   slot(site, mu, layer), is_reached(site, mu, direction),
                                   encode<Stored>(value));
  }

 private:
  template <class F>
  // NOLINTNEXTLINE(readability-redundant-typename): sizeof needs it.
  static constexpr std::size_t record_bytes = 2 * sizeof(typename F::Stored) * F::size;

  template <class F>
  [[nodiscard]] QL_INLINE std::byte* face(int mu, int direction, int column) const {
    return faces[step_slot(mu, direction > 0 ? 1 : -1)] +
           record_bytes<F> * column * depth * layer_sites[mu];
  }

  template <class Site>
  QL_INLINE static auto slot(const Site& site, int mu, Site::Integer layer) {
    QL_UNROLL
    for (int nu = dimensions - 1; nu >= 0; --nu) {
      if (nu != mu) layer = layer * site.map->extents[nu] + site.coordinate(nu);
    }
    return layer >> 1;
  }
};

}  // namespace quarkline
