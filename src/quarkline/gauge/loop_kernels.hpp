#pragma once

#include "quarkline/gauge/paths.hpp"

namespace quarkline {

/// Re tr P over the spatial and the temporal planes.
struct PlaquetteSums : InDouble {
  static constexpr int results = 2;
  FieldView links;
  Box own_box;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    N spatial{};
    N temporal{};
    QL_ROLLED
    for (int n = 0; n < planes; ++n) {
      const Step mu{plane(n).mu, 1};
      const Step nu{plane(n).nu, 1};
      const N loop = dot(path(links, site, nu, mu), path(links, site, mu, nu)).re;
      spatial += nu.mu == time_direction ? N{} : loop;
      temporal += nu.mu == time_direction ? loop : N{};
    }
    const auto own = inside(own_box, site);
    return std::array{select(own, spatial, N{}), select(own, temporal, N{})};
  }
};

/// F = (Q - Q^+) / 8 from the four leaves Q of a clover, with one column for each plane.
struct FieldStrength : InDouble {
  FieldView links;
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
    store<Links>(strength, site, site.column, broadcast<N>(0.125) * (leaves - adjoint(leaves)));
  }
};

/// U_mu(x - mu)
struct LinkBehind : InDouble {
  FieldView links;
  FieldView behind;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    store<Links>(behind, site, mu, link(links, site.step(mu, -1), mu));
  }
};

}  // namespace quarkline
