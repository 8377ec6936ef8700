#pragma once

#include "quarkline/dirac/link_view.hpp"

namespace quarkline {

/// Multiplies in the weights, boundary phases and staggered signs, and encodes. Columns are link
/// slots.
struct PackLinks {
  CodecChoice codecs;
  LinkRole role;
  FieldView ahead;
  FieldView behind;
  FieldView packed;
  int distance;
  std::array<double, dimensions> scales;
  std::array<Complex<double>, dimensions> phases;
  bool open_time;

  template <class LinkCodec>
  struct Variant {
    using Real = double;
    using Codec = LinkCodec;
  };

  void select_variant(const auto& body) const {
    codecs.select([&]<class C>(C) {
      choose<Variant<typename C::Wilson>, Variant<typename C::Fat>, Variant<typename C::Naik>,
             Variant<typename C::Fat>>(role, body);
    });
  }

  /// MILC's signs: eta_t = 1, eta_x = (-1)^t, eta_y = (-1)^(t+x), eta_z = (-1)^(t+x+y).
  template <class Site>
  QL_INLINE static NumberOf<Site> eta(const Site& site, int mu) {
    auto exponent = site.coordinate(time_direction);
    for (int nu = 0; nu < mu; ++nu) exponent += site.coordinate(nu);
    return convert<double>(1 - 2 * (exponent & 1));
  }

  /// Open boundaries drop each hop that touches the first or the last time slice.
  template <class Site>
  QL_INLINE auto stays_inside(const Site& site, int slices, bool forward) const {
    const int extent = site.map->global_extents[time_direction];
    const int margin = open_time ? 1 : -slices;
    const auto first = global_coordinate(site, time_direction) - (forward ? 0 : slices);
    return first >= margin && first + slices < extent - margin;
  }

  template <class V, class Site>
  QL_INLINE void operator()(V, const Site& site) const {
    using N = NumberOf<Site>;
    const int mu = site.column / 2;
    const bool forward = site.column == step_slot(mu, 1);
    auto u = broadcast<N>(scales[mu]) * load<Links>(forward ? ahead : behind, site, mu);
    const bool staggered = role == LinkRole::fat || role == LinkRole::naik;
    if (staggered && mu != time_direction) u = eta(site, mu) * u;
    // The staggered kernel, which runs the Laplacian too, subtracts its backward hops.
    if (role == LinkRole::laplacian && !forward) u = -u;

    const int extent = site.map->global_extents[mu];
    const auto x = global_coordinate(site, mu);
    const auto reach = distance + (forward ? x : extent - 1 - x);
    // Three hops can cross an extent of 2 twice.
    QL_ROLLED
    for (int crossings = 1; crossings <= 2; ++crossings) {
      u = where(reach >= crossings * extent, spread<N>(phases[mu]) * u, u);
    }
    const auto kept = stays_inside(site, mu == time_direction ? distance : 0, forward);
    u = where(kept, u, Matrix<N>{});
    constexpr int count = V::Codec::Packing::words;
    site.template write_words<LinkView::per_site * count>(
        records(packed, site, 0), site.column * count,
        V::Codec::encode(u, kept && reach >= extent));
  }
};

}  // namespace quarkline
