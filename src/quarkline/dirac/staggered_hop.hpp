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

  /// The code of a tile of 8 would outgrow a GPU's cache of instructions.
  template <class Storage>
  static auto tiles() {
    using OnGpu =
        std::conditional_t<std::is_same_v<Storage, F32>, Tiles<1, 4, 3>, Tiles<1, 3, 4, 6>>;
    using Wide = std::conditional_t<gpu_target, OnGpu, Tiles<1, 3, 4>>;
    return std::conditional_t<std::is_same_v<Storage, F64>, Tiles<1>, Wide>{};
  }

  /// With three hops, most sites of a small box are on its boundary.
  template <class Storage>
  static auto boundary_tiles() {
    return std::conditional_t<std::is_same_v<Storage, F64>, Tiles<1>, Tiles<1, 4>>{};
  }

  LinkView fat;
  LinkView naik;            ///< Null for the naive action.
  Coefficient naik_to_fat;  ///< The ratio of their units.

  template <int Mu, int Direction, class N>
  QL_INLINE ColourVector<N> face(const ColourVector<N>& psi) const {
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
    for_each_direction([&]<int Mu, int Direction>(Static<Mu> mu, Static<Direction>) {
      const auto u = links.along<Codec, Mu, Direction>(site);
      QL_UNROLL
      for (int c = 0; c < static_cast<int>(sums.size()); ++c) {
        const auto psi = neighbour(mu, Static<Direction * Distance>{}, c);
        sums[c] = add_product(sums[c], u, Direction > 0 ? psi : -psi);
      }
    });
  }
};

}  // namespace quarkline
