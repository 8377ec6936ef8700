#pragma once

#include "quarkline/lattice/halo_view.hpp"
#include "quarkline/measure/contraction_kernels.hpp"

namespace quarkline {

/// out(x) = keep kept(x) + hop sum_mu [U_mu(x) in(x + mu) + U_mu(x - mu)^+ in(x - mu)]
struct SpatialHop {
  FieldKind kind;
  FieldView links;
  FieldView links_behind;
  const double* slice_norms;  ///< For each t of the lattice. Slices with 0 may be left alone.
  FieldView out;
  FieldView in;
  FieldView kept;  ///< May be `out`.
  double keep;
  double hop;
  int first_mu;
  int end_mu;
  HaloView halo;

  template <int Size>
  struct Variant : SharedFermion<Size> {
    static constexpr int registers = Size == 3 ? 128 : 255;
  };
  void select_variant(const auto& body) const { choose<Variant<3>, Variant<12>>(kind, body); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const auto t = global_coordinate(site, time_direction);
    bool occupied = false;
    for (int l = 0; l < lane_count<N>; ++l) occupied |= slice_norms[lane(t, l)] != 0;
    if (!occupied) return;

    prefetch_next<F>(kept, site, site.column);
    Tensor<N, F::size> sum{};
    QL_ROLLED
    for (int mu = first_mu; mu < end_mu; ++mu) {
      sum += transport(load<Links>(links, site, mu), neighbour<F>(site, mu, 1));
      sum += transport(adjoint(load<Links>(links_behind, site, mu)), neighbour<F>(site, mu, -1));
    }
    store<F>(out, site, site.column,
             broadcast<N>(keep) * load<F>(kept, site, site.column) + broadcast<N>(hop) * sum,
             !gpu_target);
  }

 private:
  template <class F, class Site>
  QL_INLINE auto neighbour(const Site& site, int mu, int direction) const {
    Site next = site.step(mu, direction);
    prefetch_next<F>(in, next, site.column);
    prefetch_next<Links>(direction > 0 ? links : links_behind, site, mu);
    const auto here = next.aligned(load<F>(in, next, site.column));
    if (!halo.partitioned(mu)) return here;
    return where(halo.crosses(site, mu, direction),
                 halo.receive<F>(site, mu, direction, site.column), here);
  }
};

struct PackSpatialFaces {
  FieldKind kind;
  FieldView in;
  HaloView halo;

  void select_variant(const auto& body) const {
    choose<Format<F64, 3>, Format<F64, 12>>(kind, body);
  }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    const auto psi = load<F>(in, site, site.column);
    QL_ROLLED
    for (int face = 0; face < 2 * time_direction; ++face) {
      if (halo.partitioned(face / 2)) halo.send<F>(site, face / 2, face % 2 == 0 ? 1 : -1, psi);
    }
  }
};

}  // namespace quarkline
