#pragma once

#include "quarkline/dirac/link_view.hpp"
#include "quarkline/lattice/halo_view.hpp"

// What the Wilson and staggered families share: reaching a neighbour, on this rank or another, for
// a tile of columns, and finishing the sum.

#ifndef R64
#define R64 168
#define RT 168
#define R32 128
#endif
namespace quarkline {

template <class Body>
QL_INLINE void for_each_direction(const Body& body) {
  static_for<dimensions>([&](auto mu) {
    body(mu, Static<1>{});
    body(mu, Static<-1>{});
  });
}

/// out = hop_scale H in + x_scale x, with a clover matrix on either term if the family has one.
/// Returns <with, out> and |out|^2 if `with` is given.
template <class Family>
struct Hop {
  CodecChoice codecs;
  int tile;
  int columns;
  Family family;
  FieldView out;
  FieldView in;
  FieldView x;
  FieldView with;
  Coefficient hop_scale;
  Coefficient x_scale;
  HaloView halo;  ///< Of depth 0 for sites whose neighbours are all on this rank.

  template <class C, int Tile, bool OnBoundary>
  struct Variant : C {
    using Real = typename C::Storage::Real;
    using Fermion = Format<typename C::Storage, Family::size>;
    using Face = Format<typename C::Storage, Family::face_size>;
    static constexpr int tile = Tile;
    static constexpr bool on_boundary = OnBoundary;
    static constexpr int registers = sizeof(Real) == 8 ? R64 : Tile > 1 ? RT : R32;
  };

  /// The variant for boundary sites can do any job. Faster ones cost build time, so they exist only
  /// for the default link format, and tiles only for the precisions that solvers iterate in.
  void select_variant(const auto& body) const {
    codecs.select([&]<class C>(C) {
      if constexpr (C::compressed && tuned_target) {
        if (halo.depth == 0) return select_tile<C>(body, typename Family::Tiles{});
      }
      body(Variant<C, 1, true>{});
    });
  }

  template <class C, int... Tiles>
  void select_tile(const auto& body, std::integer_sequence<int, Tiles...> /*tiles*/) const {
    if constexpr (std::is_same_v<typename C::Storage::Real, float>) {
      if (((tile == Tiles && (body(Variant<C, Tiles, false>{}), true)) || ...)) return;
    }
    body(Variant<C, 1, false>{});
  }

  template <class V, class Site>
  QL_INLINE auto operator()(V, const Site& site) const {
    using N = NumberOf<Site>;
    using Fermion = typename V::Fermion;
    using Tile = std::array<Tensor<N, Family::size>, V::tile>;

    Tile sums{};
    family.template add_hops<V>(sums, site,
                                [&]<int Mu, int Distance>(Static<Mu>, Static<Distance>, int c) {
                                  return neighbour<V, Mu, Distance>(site, column(site, c));
                                });
    multiply_by_clover<V>(site, sums, true);
    QL_UNROLL
    for (auto& sum : sums) sum = hop_scale.as<N>() * sum;

    if (x.data != nullptr) {
      Tile added;
      QL_UNROLL
      for (int c = 0; c < V::tile; ++c) added[c] = load<Fermion>(x, site, column(site, c));
      multiply_by_clover<V>(site, added, false);
      QL_UNROLL
      for (int c = 0; c < V::tile; ++c) sums[c] += x_scale.as<N>() * added[c];
    }

    std::array<N, 3 * std::size_t{V::tile}> overlaps{};
    if (with.data != nullptr) {
      QL_UNROLL
      for (int c = 0; c < V::tile; ++c) {
        const Complex<N> product = dot(load<Fermion>(with, site, column(site, c)), sums[c]);
        overlaps[3 * c] = product.re;
        overlaps[3 * c + 1] = product.im;
        overlaps[3 * c + 2] = norm2(sums[c]);
      }
    }
    QL_UNROLL
    for (int c = 0; c < V::tile; ++c) store<Fermion>(out, site, column(site, c), sums[c]);
    return overlaps;
  }

 private:
  /// A tile that reaches past the batch repeats its last column.
  [[nodiscard]] QL_INLINE int column(const auto& site, int c) const {
    return c == 0 || site.column + c < columns ? site.column + c : columns - 1;
  }

  template <class V, int Mu, int Distance, class Site>
  QL_INLINE auto neighbour(const Site& site, int c) const {
    const auto on_this_rank = [&] {
      const Site next = site.step(Mu, Distance);
      return next.aligned(
          family.template face<Mu, Distance>(load<typename V::Fermion>(in, next, c)));
    };
    if constexpr (V::on_boundary) {
      const auto crosses = halo.crosses(site, Mu, Distance);
      if (halo.partitioned(Mu) && any(crosses)) {
        return where(crosses, halo.receive<typename V::Face>(site, Mu, Distance, c),
                     on_this_rank());
      }
    }
    return on_this_rank();
  }

  template <class V>
  QL_INLINE void multiply_by_clover(const auto& site, auto& spinors,
                                    [[maybe_unused]] bool on_hop) const {
    if constexpr (Family::has_clover) {
      const auto& clover = on_hop ? family.clover_on_hop : family.clover_on_x;
      if (clover.words.data != nullptr)
        clover.template multiply<typename V::Storage>(site, spinors);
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
    for_each_direction([&]<int Mu, int Direction>(Static<Mu>, Static<Direction>) {
      if (!halo.partitioned(Mu) || !any(halo.is_reached(site, Mu, Direction))) return;
      halo.send<Format<S, Family::face_size>>(site, Mu, Direction,
                                              family.template face<Mu, Direction>(psi));
    });
  }
};

}  // namespace quarkline
