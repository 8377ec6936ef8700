#pragma once

#include "quarkline/algebra/gamma.hpp"
#include "quarkline/dirac/clover_view.hpp"
#include "quarkline/dirac/hop_kernel.hpp"
#include "quarkline/dirac/layer_product.hpp"

#ifdef __CUDACC__
#include "quarkline/dirac/shared_layers.cuh"
#endif

namespace quarkline {

/// H psi(x) = sum_mu (1 - gamma_mu) U_mu(x) psi(x + mu) + (1 + gamma_mu) U_mu(x - mu)^+ psi(x - mu)
struct WilsonHop {
  static constexpr int size = 12;
  static constexpr int face_size = 6;
  static constexpr bool has_clover = true;
  static constexpr int tiles_per_block = 2;

  /// Two spinors fit only in a GPU's registers, and pay only where arithmetic is the limit.
  template <class Storage>
  static auto tiles() {
    constexpr bool paired = gpu_target && std::is_same_v<Storage, F16>;
    return std::conditional_t<paired, Tiles<1, 2>, Tiles<1>>{};
  }

  template <class Storage>
  static Tiles<1> boundary_tiles() {
    return {};
  }

  LinkView links;
  Coefficient gamma_sign;  ///< -1, or 1 for the dagger.
  CloverView clover_on_hop;
  CloverView clover_on_x;
  TwistSeries series_on_hop;
  Coefficient twist_on_hop;  ///< i gamma5 times this is added to the scale of the hop.
  Coefficient twist_on_x;    ///< i gamma5 x times this is added, with no clover matrix.
  LayerProduct layers;       ///< On a GPU, it can multiply the hop, or else x.
  bool layers_on_hop = true;

  /// All that a hop needs of its neighbour.
  template <int Mu, int Direction, class N>
  QL_INLINE HalfSpinor<N> face(Static<Mu>, Static<Direction>, const Spinor<N>& psi) const {
    return project<Mu>(psi, sign<Direction, N>());
  }

  template <class V, class Site, class Sums>
  QL_INLINE void add_hops(Sums& sums, const Site& site, const auto& neighbour) const {
    for_each_direction([&]<int Mu, int Direction>(Static<Mu> mu, Static<Direction> direction) {
      const auto u = links.along<typename V::Wilson, Direction>(site, mu);
      QL_UNROLL
      for (int c = 0; c < V::tile; ++c) {
        add_unprojected<Mu>(sums[c], transport(u, neighbour(mu, direction, c)),
                            sign<Direction, NumberOf<Site>>());
      }
    });
  }

  template <int Direction, class N>
  QL_INLINE N sign() const {
    return Direction > 0 ? gamma_sign.as<N>() : -gamma_sign.as<N>();
  }
};

}  // namespace quarkline
