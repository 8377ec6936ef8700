#pragma once

#include "quarkline/gauge/paths.hpp"
#include "quarkline/lattice/work.hpp"

// The clover term and stout smearing are both made of plaquettes. Their derivatives by a link are
// the plaquettes that hold it, with an anti-Hermitian matrix put in at each corner.

namespace quarkline::hmc {

/// Z += weight times the derivative of sum Re tr L (Q - Q^+) / 2 over the clovers Q of all planes,
/// or of sum Re tr L C U^+ over all links with their staples C.
struct AddPlaquetteDerivative : InDouble {
  Su3Links links;
  FieldView l;
  bool on_links;
  FieldView z;
  double weight;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const Step mu{site.column, 1};
    Matrix<N> sum{};
    QL_ROLLED
    for (int n = 0; n < 6; ++n) {
      Step last = mu;
      Step next = step_across(mu.mu, n);
      Site corner = site;
      Matrix<N> plain = identity<N>();
      Matrix<N> marked{};
      QL_ROLLED
      for (int side = 0; side < 4; ++side) {
        const auto u = take_step(links, corner, last);
        plain = side == 0 ? u : completed(plain * u);
        if (side > 0) marked = marked * u;
        marked += plain * at_corner(corner, last, next);
        const Step turned = -last;
        last = next;
        next = turned;
      }
      sum += marked;
    }
    store<Links>(z, site, mu.mu, load<Links>(z, site, mu.mu) + broadcast<N>(weight) * sum);
  }

  /// What stands between two steps. A loop that runs against the sense of a term gives its
  /// negative.
  template <class Site>
  QL_INLINE auto at_corner(const Site& corner, Step last, Step next) const {
    using N = NumberOf<Site>;
    const int low = last.mu < next.mu ? last.mu : next.mu;
    const int high = last.mu + next.mu - low;
    const int turn = last.sign * next.sign * (last.mu == low ? 1 : -1);
    Matrix<N> sum{};
    QL_ROLLED
    for (int term = 0; term < 2; ++term) {
      int column = high * (high - 1) / 2 + low;
      int sign = term == 0 ? turn : 0;
      if (on_links) {
        // A link's matrix stands where the link starts.
        column = term == 0 ? last.mu : next.mu;
        sign = term == 0 ? (1 - last.sign) / 2 : -(1 + next.sign) / 2;
      }
      if (sign == 0) continue;
      const auto m = link(l, corner, column);
      sum += broadcast<N>(0.5 * sign) * (m - adjoint(m));
    }
    return sum;
  }
};

/// Takes Z from the links exp(X) U back to U, at a fixed X = rho TA(C U^+), and gives the
/// derivative by X: L = sum_n (-ad X)^n Z / (n + 1)!.
struct UndoStoutRotation : InDouble {
  Su3Links links;
  double rho;
  int terms;
  FieldView z;
  FieldView l;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const int mu = site.column;
    const auto loops =
        staple_sum(links, links, site, mu, {true, true, true, true}) * adjoint(links(site, mu));
    const auto x = as_matrix(broadcast<N>(rho) * traceless_antihermitian(loops));
    const auto outer = as_matrix(traceless_antihermitian(load<Links>(z, site, mu)));
    // Horner's rule, whose last step gives exp(-X) Z exp(X) = Z - [X, L].
    Matrix<N> sum = outer;
    QL_ROLLED
    for (int n = terms; n >= 1; --n) {
      if (n == 1) store<Links>(l, site, mu, sum);
      const auto product = x * sum;
      sum = outer - broadcast<N>(1.0 / n) * (product - adjoint(product));
    }
    store<Links>(z, site, mu, sum);
  }
};

}  // namespace quarkline::hmc
