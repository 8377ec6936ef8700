#pragma once

#include "quarkline/algebra/random.hpp"
#include "quarkline/algebra/su2.hpp"
#include "quarkline/gauge/paths.hpp"

namespace quarkline {

// The random rotations are drawn in single precision, which is about as fine as the 32-bit numbers
// that they come from. The links that they multiply stay in double.

/// exp(2 pi i turns)
QL_INLINE Complex<float> unit_phase(float turns) {
#ifdef __CUDACC__
  return {cospif(2 * turns), sinpif(2 * turns)};
#else
  const float angle = 2 * std::numbers::pi_v<float> * turns;
  return {std::cos(angle), std::sin(angle)};
#endif
}

/// Draws 1 - x, where x has the weight sqrt(1 - x^2) exp(alpha x): by Creutz's method for a weak
/// coupling to the staples, and by Kennedy and Pendleton's for a strong one. A NaN ends the loop.
QL_INLINE float draw_deficit(RandomStream& random, float alpha) {
  while (true) {
    const auto u = random.uniform<float>();
    if (alpha < 2) {
      const float d = alpha > 1e-8F ? -std::log1p(u[0] * std::expm1(-2 * alpha)) / alpha : 2 * u[0];
      if (u[1] * u[1] <= d * (2 - d)) return d;
    } else {
      const float cosine = unit_phase(u[1]).re;
      const float d = -(std::log(u[0]) + cosine * cosine * std::log(u[2])) / alpha;
      if (!(2 * u[3] * u[3] > 2 - d)) return d;
    }
  }
}

/// Draws from SU(2) with weight exp(alpha tr / 2).
QL_INLINE Su2<double> draw_su2(RandomStream& random, double alpha) {
  const float d = draw_deficit(random, static_cast<float>(alpha));
  const auto u = random.uniform<float>();
  const float radius = std::sqrt(d * (2 - d));
  const Complex<float> across = 2 * radius * std::sqrt(u[0] * (1 - u[0])) * unit_phase(u[1]);
  return {{1.0 - d, radius * (2 * u[0] - 1)}, {across.re, across.im}};
}

/// Cabibbo and Marinari's update of the links in one direction, through three SU(2) subgroups.
struct UpdateLinks : InBricks<168, BrickShape{.cluster = 4, .slab = 16}> {
  Su3Links links;
  int mu;
  bool overrelax;
  double beta;
  std::uint64_t seed;
  std::uint32_t sweep;
  Directions directions = all_directions;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const auto around = staple_sum(links, links, site, mu, directions);
    auto u = links(site, mu);
    rotate_in_subgroups(u, around, [&](int subgroup, const Su2<N>& best, const N& length) {
      return (overrelax ? best : draw(site, subgroup, beta / 3 * length)) * best;
    });
    store<Links>(links.field, site, mu, reunitarised(u));
  }

  template <class Site, class N>
  QL_INLINE Su2<N> draw(const Site& site, int subgroup, const N& alpha) const {
    const auto index = global_index(site);
    Su2<N> drawn{};
    QL_ROLLED
    for (int l = 0; l < lane_count<N>; ++l) {
      RandomStream random(seed, lane(index, l), RandomUse::heatbath, sweep, 3 * mu + subgroup);
      const Su2<double> x = draw_su2(random, lane(alpha, l));
      set_lane(drawn.a, l, x.a);
      set_lane(drawn.b, l, x.b);
    }
    return drawn;
  }
};

}  // namespace quarkline
