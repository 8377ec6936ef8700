#pragma once

#include "quarkline/gauge/paths.hpp"

// A rectangle is a plaquette of links and double links, which halves the products of its staples.

namespace quarkline {

/// W_mu(x) = U_mu(x) U_mu(x + mu), of which only the first two rows are set.
struct DoubleLinks : InBricks<> {
  Su3Links links;
  FieldView doubled;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const Step mu{site.column, 1};
    store_two_rows(doubled, site, mu.mu, path(links, site, mu, mu), !gpu_target);
  }
};

/// The staples from x to x + 2 mu, which close a rectangle for each of the two links between.
struct WideStaples : InBricks<128, BrickShape{.sites = 64, .columns = 4}> {
  Su3Links links;
  Su3Links doubled;
  FieldView wide;
  Directions directions;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    if (!directions[mu]) return;
    store<Links>(wide, site, mu, staple_sum<1, 2>(links, doubled, site, mu, directions),
                 !gpu_target);
  }
};

/// See loop_force().
struct LoopForce : InBricks<168, BrickShape{.sites = 32, .columns = 4}> {
  Su3Links links;
  Su3Links doubled;
  AnyLinks wide;
  FieldView force;
  double plaquette;
  double rectangle;
  double parallelogram;
  Directions directions;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const Step mu{site.column, 1};
    if (!directions[mu.mu]) return;
    Matrix<N> around{};
    if (rectangle != 0) {
      around = staple_sum<2, 1>(doubled, links, site, mu.mu, directions);
      AnyLinks::accumulate(around, wide(site, mu.mu), adjoint(links(site.step(mu.mu, 1), mu.mu)));
      AnyLinks::accumulate(around, path(links, site, -mu), wide(site.step(mu.mu, -1), mu.mu));
      around = broadcast<N>(rectangle) * around;
    }
    around += broadcast<N>(plaquette) * staple_sum(links, links, site, mu.mu, directions);
    if (parallelogram != 0) add_parallelograms(around, site, mu);
    const auto loops = around * adjoint(links(site, mu.mu));
    store<Links>(force, site, mu.mu, as_matrix(traceless_antihermitian(loops)), !gpu_target);
  }

 private:
  /// Their staples are (a, b, mu, -a, -b), and four of them share each first link.
  template <class Site>
  QL_INLINE void add_parallelograms(Matrix<NumberOf<Site>>& around, const Site& site,
                                    Step mu) const {
    using N = NumberOf<Site>;
    QL_ROLLED
    for (int i = 0; i < 6; ++i) {
      const Step a = step_across(mu.mu, i);
      const Site corner = site.step(a.mu, a.sign);
      Matrix<N> rest{};
      QL_ROLLED
      for (int j = 0; j < 6; ++j) {
        const Step b = step_across(mu.mu, j);
        if (a.mu != b.mu && directions[a.mu] && directions[b.mu])
          rest += path(links, corner, b, mu, -a, -b);
      }
      AnyLinks::accumulate(around, broadcast<N>(parallelogram) * path(links, site, a), rest);
    }
  }
};

}  // namespace quarkline
