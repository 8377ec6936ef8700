#pragma once

#include "quarkline/dirac/hop_prefetch.hpp"
#include "quarkline/dirac/link_view.hpp"
#include "quarkline/lattice/halo_view.hpp"
#include "quarkline/lattice/work.hpp"

// What the Wilson and staggered families share: reaching a neighbour, on this rank or another, for
// a tile of columns, and finishing the sum.

namespace quarkline {

/// The numbers of columns that a family can hold in registers at once, the fastest last.
template <int... Sizes>
using Tiles = std::integer_sequence<int, Sizes...>;

/// A CPU hops on this many complex numbers of each site in one sweep. With more, a neighbour has
/// left the cache before its next use; with fewer, the links are read too often.
inline constexpr int numbers_per_cpu_sweep = 36;

template <class Body>
QL_INLINE void for_each_direction(const Body& body) {
  static_for<dimensions>([&](auto mu) {
    body(mu, Static<1>{});
    body(mu, Static<-1>{});
  });
}

/// out = hop_scale H in + x_scale x, with a clover matrix and a twist on either term for Wilson
/// types. Returns <with, out> and |out|^2 if `with` is given, and first takes any step from it.
template <class Family>
struct Hop {
  CodecChoice codecs;
  int columns;
  Family family;
  FieldView out;
  FieldView in;
  FieldView x;
  FieldView with;
  Coefficient hop_scale;
  Coefficient x_scale;
  Coefficient with_in_norm;
  const Coefficient* steps;
  HaloView halo;  ///< Of depth 0 for sites whose neighbours are all on this rank.

  template <class C, int Tile, bool OnBoundary>
  struct Variant : C {
    using Real = C::Storage::Real;
    using Fermion = Format<typename C::Storage, Family::size>;
    using Face = Format<typename C::Storage, Family::face_size>;
    static constexpr bool flat = true;
    static constexpr int tile = Tile;
    static constexpr bool on_boundary = OnBoundary;
    static constexpr int registers = sizeof(Real) == 8 || Tile * Family::size > 12 ? 168 : 128;
    static constexpr int tiles_per_block = Family::tiles_per_block;
    static constexpr int columns_per_sweep = numbers_per_cpu_sweep / Family::size;
  };

  /// A block holds all layers of its sites.
  template <class C, int Tile, bool OnBoundary>
  struct MixingVariant : Variant<C, Tile, OnBoundary> {
    static constexpr int shared_bytes = 2 * Family::size * sizeof(typename C::Storage::Real);
  };

  /// The variant for one column of boundary sites can do any job. Faster ones cost build time, so
  /// they exist only for the default link format.
  void select_variant(const auto& body) const {
    codecs.select([&]<class C>(C) {
      if constexpr (C::compressed && gpu_target && Family::has_clover) {
        if (select_mixing<C>(family, body)) return;
      }
      if constexpr (C::compressed && tuned_target) {
        using S = C::Storage;
        if (halo.depth == 0) return select_tile<C, false>(body, Family::template tiles<S>());
        select_tile<C, true>(body, Family::template boundary_tiles<S>());
      } else {
        body(Variant<C, 1, true>{});
      }
    });
  }

  /// Two layers in a thread halve the reads of shared memory, of which a doublet has few.
  template <class C>
  bool select_mixing(const auto& wilson, const auto& body) const {
    using S = C::Storage;
    if (wilson.layers.entries == nullptr) return false;
    if (halo.depth > 0) {
      body(MixingVariant<C, 1, true>{});
    } else if constexpr (std::is_same_v<S, F32>) {
      wilson.layers.inputs > 2 ? body(MixingVariant<C, 2, false>{})
                               : body(MixingVariant<C, 1, false>{});
    } else {
      body(MixingVariant<C, std::is_same_v<S, F16> ? 2 : 1, false>{});
    }
    return true;
  }

  template <class C, bool OnBoundary, int... Sizes>
  void select_tile(const auto& body, Tiles<Sizes...> /*tiles*/) const {
    // Decoding the links costs about as much as one more column.
    const auto cost = [&](int tile) { return (columns + tile - 1) / tile * (tile + 1); };
    int best = 1;
    ((best = cost(Sizes) < cost(best) ? Sizes : best), ...);
    ((best = Sizes > 1 && columns % Sizes == 0 ? Sizes : best), ...);
    ((best == Sizes ? body(Variant<C, Sizes, OnBoundary>{}) : void()), ...);
  }

  template <class V, class Site>
  QL_INLINE auto operator()(V, const Site& site) const {
    using N = NumberOf<Site>;
    using Fermion = V::Fermion;
    using Tile = std::array<Tensor<N, Family::size>, V::tile>;

    Tile sums{};
    family.template add_hops<V>(sums, site, [&](auto mu, auto distance, int c) {
      return neighbour<V>(site, mu, distance, column(site, c));
    });
    multiply_by_clover<V>(site, sums, true);
    apply_scale<N>(sums);
    mix_layers<V>(site, sums, true);

    if (x.data != nullptr) {
      Tile added;
      QL_UNROLL
      for (int c = 0; c < V::tile; ++c) added[c] = load<Fermion>(x, site, column(site, c));
      add_twists(sums, added);
      multiply_by_clover<V>(site, added, false);
      mix_layers<V>(site, added, false);
      QL_UNROLL
      for (int c = 0; c < V::tile; ++c) sums[c] += x_scale.as<N>() * added[c];
    }

    std::array<N, 3 * std::size_t{V::tile}> overlaps{};
    if (with.data != nullptr) {
      QL_UNROLL
      for (int c = 0; c < V::tile; ++c) {
        const auto other = load<Fermion>(with, site, column(site, c));
        if (steps != nullptr) {
          const N step = steps[column(site, c)].template as<N>();
          sums[c] = rounded<typename Fermion::Stored>(other - step * sums[c]);
        }
        const Complex<N> product = dot(other, sums[c]);
        overlaps[3 * c] = product.re;
        overlaps[3 * c + 1] = product.im;
        overlaps[3 * c + 2] = norm2(sums[c]);
        if constexpr (!Family::has_clover)
          overlaps[3 * c + 2] += with_in_norm.as<N>() * norm2(other);
      }
    }
    QL_UNROLL
    for (int c = 0; c < V::tile; ++c)
      store<Fermion>(out, site, column(site, c), sums[c], out.streaming);
    return overlaps;
  }

 private:
  /// A tile that reaches past the batch repeats its last column.
  [[nodiscard]] QL_INLINE int column(const auto& site, int c) const {
    return c == 0 || site.column + c < columns ? site.column + c : columns - 1;
  }

  template <class V, class Site>
  QL_INLINE auto neighbour(const Site& site, auto mu, auto distance, int c) const {
    if constexpr (!gpu_target) prefetch<V>(site, mu, distance, c);
    const auto on_this_rank = [&] {
      Site next = site.step(mu, distance);  // As a constant, g++ may keep it in memory.
      return next.aligned(family.face(mu, distance, load<typename V::Fermion>(in, next, c)));
    };
    if constexpr (V::on_boundary) {
      const auto crosses = halo.crosses(site, mu, distance);
      // A branch would stop a GPU from issuing the loads of later directions early.
      if (is_scalar<NumberOf<Site>> || (halo.partitioned(mu) && any(crosses))) {
        return where(crosses, halo.receive<typename V::Face>(site, mu, distance, c),
                     on_this_rank());
      }
    }
    return on_this_rank();
  }

  template <class V>
  QL_INLINE void prefetch(const auto& site, int mu, int distance, int c) const {
    using F = V::Fermion;
    const int part = prefetch_part(mu, distance);
    prefetch_neighbours<F>(in, site, mu, distance, c);
    if (distance * distance > 1 || V::tile * Family::size == 3) return;
    if (!out.streaming) prefetch_share<F>(out, site, c, part);
    if (x.data != nullptr) prefetch_share<F>(x, site, c, part);
    if (with.data != nullptr) prefetch_share<F>(with, site, c, part);
    if constexpr (Family::has_clover) {
      family.clover_on_hop.template prefetch_next<typename V::Storage, prefetch_parts>(site, part);
      family.clover_on_x.template prefetch_next<typename V::Storage, prefetch_parts>(site, part);
    }
  }

  template <class V>
  QL_INLINE void multiply_by_clover(const auto& site, auto& spinors,
                                    [[maybe_unused]] bool on_hop) const {
    if constexpr (Family::has_clover) {
      const auto& clover = on_hop ? family.clover_on_hop : family.clover_on_x;
      if (clover.words.data == nullptr) return;
      using Storage = V::Storage;
      on_hop ? clover.template multiply<Storage>(site, spinors, family.series_on_hop)
             : clover.template multiply<Storage>(site, spinors);
    }
  }

  template <class V>
  QL_INLINE void mix_layers([[maybe_unused]] const auto& site, [[maybe_unused]] auto& spinors,
                            [[maybe_unused]] bool on_hop) const {
    if constexpr (shares_layers<V>) {
      if (on_hop == family.layers_on_hop) mix_in_block<V>(family.layers, site, spinors);
    }
  }

  template <class N>
  QL_INLINE void apply_scale(auto& sums) const {
    const N scale = hop_scale.as<N>();
    if constexpr (Family::has_clover) {
      if (family.twist_on_hop.narrow != 0) {
        const N twist = family.twist_on_hop.template as<N>();
        QL_UNROLL
        for (auto& sum : sums) sum = add_twist(scale * sum, twist, sum);
        return;
      }
    }
    QL_UNROLL
    for (auto& sum : sums) sum = scale * sum;
  }

  template <class N, std::size_t Tile>
  QL_INLINE void add_twists(std::array<Tensor<N, Family::size>, Tile>& sums,
                            const std::array<Tensor<N, Family::size>, Tile>& added) const {
    if constexpr (Family::has_clover) {
      if (family.twist_on_x.narrow == 0) return;
      QL_UNROLL
      for (std::size_t c = 0; c < Tile; ++c)
        sums[c] = add_twist(sums[c], family.twist_on_x.template as<N>(), added[c]);
    }
  }
};

/// Copies into the outgoing faces what other ranks' hops need of a site.
template <class Family>
struct PackFaces {
  Precision precision;
  Family family;
  FieldView in;
  HaloView halo;

  void select_variant(const auto& body) const { with_storage(precision, body); }

  template <class S, class Site>
  QL_INLINE void operator()(S, const Site& site) const {
    const auto psi = load<Format<S, Family::size>>(in, site, site.column);
    for_each_direction([&](auto mu, auto direction) {
      if (!any(halo.is_reached(site, mu, direction))) return;
      halo.send<Format<S, Family::face_size>>(site, mu, direction, family.face(mu, direction, psi));
    });
  }
};

}  // namespace quarkline
