#pragma once

#include "quarkline/dirac/hop_kernel.hpp"

namespace quarkline {

/// H psi(x) = sum_mu F_mu(x) psi(x + mu) - F_mu(x - mu)^+ psi(x - mu), and the same over three
/// sites with the Naik links. The links carry the staggered signs.
struct StaggeredHop {
  static constexpr int size = 3;
  static constexpr int face_size = 3;
  static constexpr bool has_clover = false;
  static constexpr int tiles_per_block = 4;

  /// A CPU gains nothing from larger tiles, and a GPU has no registers for a tile of doubles.
  template <class S, class OnGpu>
  using TilesFor =
      std::conditional_t<gpu_target, std::conditional_t<std::is_same_v<S, F64>, Tiles<1>, OnGpu>,
                         Tiles<1, 3, 4>>;

  /// The code of a tile of 8 would outgrow a GPU's cache of instructions.
  template <class Storage>
  static auto tiles() {
    using OnGpu =
        std::conditional_t<std::is_same_v<Storage, F32>, Tiles<1, 4, 3>, Tiles<1, 3, 4, 6>>;
    return TilesFor<Storage, OnGpu>{};
  }

  /// With three hops, most sites of a small box are on its boundary.
  template <class Storage>
  static auto boundary_tiles() {
    return TilesFor<Storage, Tiles<1, 4>>{};
  }

  LinkView fat;
  LinkView naik;            ///< Null for the naive action.
  Coefficient naik_to_fat;  ///< The ratio of their units.

  template <class N>
  QL_INLINE ColourVector<N> face(int /*mu*/, int /*direction*/, const ColourVector<N>& psi) const {
    return psi;
  }

  template <class V, class Site, class Sums>
  QL_INLINE void add_hops(Sums& sums, const Site& site, const auto& neighbour) const {
    if (naik.words.data != nullptr) {
      add_differences<typename V::Naik, 3>(sums, naik, site, neighbour);
      QL_UNROLL
      for (auto& sum : sums) sum = naik_to_fat.as<NumberOf<Site>>() * sum;
    }
    add_differences<typename V::Fat, 1>(sums, fat, site, neighbour);
  }

  template <class Codec, int Distance, class Sums>
  QL_INLINE static void add_differences(Sums& sums, const LinkView& links, const auto& site,
                                        const auto& neighbour) {
    const auto add = [&]<int Direction>(auto mu, Static<Direction>) {
      const auto u = links.along<Codec, Direction>(site, mu);
      QL_UNROLL
      for (int c = 0; c < static_cast<int>(sums.size()); ++c) {
        const auto psi = neighbour(mu, Static<Direction * Distance>{}, c);
        sums[c] = add_product(sums[c], u, Direction > 0 ? psi : -psi);
      }
    };
    // Rolled, the code fits a CPU's cache of decoded instructions.
    if constexpr (gpu_target) {
      for_each_direction(add);
    } else {
      QL_ROLLED
      for (int mu = 0; mu < dimensions; ++mu) {
        add(mu, Static<1>{});
        add(mu, Static<-1>{});
      }
    }
  }
};

}  // namespace quarkline
