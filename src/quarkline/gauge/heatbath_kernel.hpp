#pragma once

#include "quarkline/algebra/random.hpp"
#include "quarkline/algebra/su2.hpp"
#include "quarkline/gauge/paths.hpp"

namespace quarkline {

/// Draws x with weight sqrt(1 - x^2) exp(alpha x): by Creutz's method for a weak coupling to the
/// staples, and by Kennedy and Pendleton's for a strong one. A NaN ends the loop too.
QL_INLINE double draw_half_trace(RandomStream& random, double alpha) {
  while (true) {
    const auto u = random.uniform();
    if (alpha < 2) {
      const double x =
          alpha > 0 ? 1 + std::log1p(u[0] * std::expm1(-2 * alpha)) / alpha : 1 - 2 * u[0];
      if (u[1] * u[1] <= 1 - x * x) return x;
    } else {
      const double cosine = RandomStream::phase(u[1]).re;
      const double x = 1 + (std::log(u[0]) + cosine * cosine * std::log(u[2])) / alpha;
      if (!(2 * u[3] * u[3] > 1 + x)) return x;
    }
  }
}

/// Draws from SU(2) with weight exp(alpha tr / 2).
QL_INLINE Su2<double> draw_su2(RandomStream& random, double alpha) {
  const double x = draw_half_trace(random, alpha);
  const auto u = random.uniform();
  const double radius = std::sqrt(1 - x * x);
  const double height = 2 * u[0] - 1;
  return {{x, radius * height},
          radius * std::sqrt(1 - height * height) * RandomStream::phase(u[1])};
}

/// Cabibbo and Marinari's update of the links in one direction, through three SU(2) subgroups.
struct UpdateLinks : InDouble {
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
    const auto around = staple_sum(links, site, mu, directions);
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
