#pragma once

#include "quarkline/gauge/paths.hpp"
#include "quarkline/lattice/slice_sums.hpp"

namespace quarkline {

/// Re tr P over the spatial and the temporal planes.
template <class Reader>
struct PlaquetteSums : InBricks<255, BrickShape{.slab = 32}> {
  static constexpr int results = 2;
  Reader links;
  Box own_box;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    N spatial{};
    N temporal{};
    const auto add_plane = [&](int n) {
      const Step mu{plane(n).mu, 1};
      const Step nu{plane(n).nu, 1};
      const N loop = dot(path(links, site, nu, mu), path(links, site, mu, nu)).re;
      spatial += nu.mu == time_direction ? N{} : loop;
      temporal += nu.mu == time_direction ? loop : N{};
    };
    // Unrolled, a GPU keeps the site's own links in registers, and has more loads under way.
    if constexpr (gpu_target) {
      static_for<planes>(add_plane);
    } else {
      QL_ROLLED
      for (int n = 0; n < planes; ++n) add_plane(n);
    }
    const auto own = inside(own_box, site);
    return std::array{select(own, spatial, N{}), select(own, temporal, N{})};
  }
};

/// F = (Q - Q^+) / 8 from the four leaves Q of a clover, with one column for each plane.
template <class Reader>
struct FieldStrength : InBricks<> {
  Reader links;
  FieldView strength;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    Step first{plane(site.column).mu, 1};
    Step second{plane(site.column).nu, 1};
    Matrix<N> leaves{};
    QL_ROLLED
    for (int leaf = 0; leaf < 4; ++leaf) {
      leaves += path(links, site, first, second, -first, -second);
      const Step turned = -first;
      first = second;
      second = turned;
    }
    store<Links>(strength, site, site.column, broadcast<N>(0.125) * (leaves - adjoint(leaves)),
                 !gpu_target);
  }
};

/// The spatial and the temporal energy density, and 4 pi^2 times the density of the charge.
struct CloverDensities : InDouble {
  FieldView strength;
  SliceSumsView densities;
  bool traceless;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    // For anti-Hermitian matrices, this is -tr(A B).
    const auto product = [&](const Matrix<N>& a, const Matrix<N>& b) {
      return dot(a, b).re - (traceless ? 1.0 / 3 : 0.0) * trace(a).im * trace(b).im;
    };
    N spatial{};
    N temporal{};
    N charge{};
    QL_ROLLED
    for (int n = 0; n < 3; ++n) {
      const auto magnetic = load<Links>(strength, site, n);
      const auto electric = load<Links>(strength, site, planes - 1 - n);
      spatial += product(magnetic, magnetic);
      temporal += product(electric, electric);
      charge += (n == 1 ? -1.0 : 1.0) * product(magnetic, electric);
    }
    densities.put(site, 0, spatial);
    densities.put(site, 1, temporal);
    densities.put(site, 2, charge);
  }
};

/// The real and the imaginary part of the trace.
struct SiteTraces : InDouble {
  FieldView matrices;
  SliceSumsView traces;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const auto value = trace(load<Links>(matrices, site, 0));
    traces.put(site, 0, value.re);
    traces.put(site, 1, value.im);
  }
};

/// The product along a path, times `tail` at the path's end if there is one.
struct PrependPath : InBricks<> {
  static constexpr int max_steps = 64;
  static constexpr int no_axis = -1;
  AnyLinks links;
  FieldView tail;
  FieldView product;
  int axis;   ///< If there is one, the path starts only where the coordinate on it
  int slice;  ///< is this, up to whole windings. Other sites get zero, or are not written.
  int count;
  std::array<Step, max_steps> steps;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const auto starts = slices_away(site) == 0;
    if (!any(starts)) return;
    Site at = site;
    QL_ROLLED
    for (int n = 0; n < count; ++n) at = at.step(steps[n].mu, steps[n].sign);
    // Multiplying from the end gives the same bits wherever a long path is cut.
    auto rest = tail.data != nullptr ? link(tail, at, 0) : identity<NumberOf<Site>>();
    QL_ROLLED
    for (int n = count - 1; n >= 0; --n) rest = adjoint(take_step(links, at, -steps[n])) * rest;
    store<Links>(product, site, 0, where(starts, rest, decltype(rest){}));
  }

 private:
  template <class Site>
  QL_INLINE auto slices_away(const Site& site) const {
    if (axis == no_axis) return typename Site::Integer{};
    return (global_coordinate(site, axis) - slice) % site.map->global_extents[axis];
  }
};

/// U_mu(x - mu)
struct LinkBehind : InBricks<> {
  FieldView links;
  FieldView behind;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    store<Links>(behind, site, mu, link(links, site.step(mu, -1), mu));
  }
};

}  // namespace quarkline
