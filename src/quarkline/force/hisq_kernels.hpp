#pragma once

#include "quarkline/algebra/outer_product.hpp"
#include "quarkline/algebra/polar.hpp"
#include "quarkline/dirac/pack_links_kernel.hpp"
#include "quarkline/gauge/paths.hpp"

// A derivative of f by the links L is the matrix G with df = sum Re tr G^+ dL. That by their
// rotation is Z = L G^+, with df = sum Re tr T Z under dL = T L; only its anti-Hermitian part
// counts.

namespace quarkline {

/// Multiplies in the staggered signs and the boundary phases.
struct ApplyFermionPhases : InDouble {
  FieldView links;
  FieldView product;
  std::array<Complex<double>, dimensions> phases;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    auto u = load<Links>(links, site, mu);
    if (mu != time_direction) u = PackLinks::eta(site, mu) * u;
    const auto crosses = global_coordinate(site, mu) == site.map->global_extents[mu] - 1;
    store<Links>(product, site, mu, where(crosses, spread<NumberOf<Site>>(phases[mu]) * u, u));
  }
};

/// G_mu(x) += sum_i weight_i s(x) X_i(x) X_i(x + mu)^+, with s = 1 on even sites and -1 on odd
/// ones. That of three hops from x is kept at x + mu, from where both its ends lie within the
/// border.
struct AddOuterProducts : InBricks<> {
  static constexpr int max_vectors = 16;
  FieldView vectors;
  FieldView derivative;
  bool three_hops;
  int count;
  std::array<double, max_vectors> weights;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using Vectors = Format<F64, 3>;
    const int mu = site.column;
    Site start = site;
    Site end = site.step(mu, 1);
    if (three_hops) {
      start = start.step(mu, -1);
      end = end.step(mu, 1);
    }
    auto sum = load<Links>(derivative, site, mu);
    QL_ROLLED
    for (int n = 0; n < count; ++n) {
      const auto left = broadcast<NumberOf<Site>>(start.parity == 0 ? weights[n] : -weights[n]) *
                        start.aligned(load<Vectors>(vectors, start, n));
      const auto right = end.aligned(load<Vectors>(vectors, end, n));
      sum = add_outer_product(sum, left, right);
    }
    store<Links>(derivative, site, mu, sum);
  }
};

/// Z of each link, from the three products of three links that hold it and from its own G.
struct NaikDerivative : InBricks<> {
  FieldView links;
  FieldView by_product;  ///< At the middle link.
  FieldView by_link;
  FieldView z;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    const Site ahead = site.step(mu, 1);
    const Site behind = site.step(mu, -1);
    const auto back = [&](const Site& at) { return adjoint(link(links, at, mu)); };
    const auto g = [&](const Site& at) { return link(by_product, at, mu); };
    auto sum = (g(ahead) * back(ahead.step(mu, 1)) + back(behind) * g(site)) * back(ahead);
    sum += back(behind) * (back(behind.step(mu, -1)) * g(behind));
    sum += load<Links>(by_link, site, mu);
    store<Links>(z, site, mu, load<Links>(links, site, mu) * adjoint(sum));
  }
};

/// Z += U G^+
struct AddLinkDerivative : InDouble {
  FieldView links;
  FieldView by_link;
  FieldView z;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    auto sum = load<Links>(z, site, 0);
    AnyLinks::accumulate(sum, load<Links>(links, site, 0), adjoint(load<Links>(by_link, site, 0)));
    store<Links>(z, site, 0, sum);
  }
};

/// A sum of products a b^+ up to its Hermitian part, which takes half the registers: what belongs
/// at (j, i) is kept at (i, j) as its negative conjugate, and the diagonal is imaginary.
template <class N>
QL_INLINE void add_skew_product(Matrix<N>& sum, const Matrix<N>& a, const Matrix<N>& b) {
  QL_UNROLL
  for (int n = 0; n < 9; ++n) {
    const int i = n % 3;
    const int j = (i + 1) % 3;
    const int k = n / 3;
    sum(i, j) =
        add_product(add_product(sum(i, j), a(i, k), conj(b(j, k))), -b(i, k), conj(a(j, k)));
    sum(i, i).im = add_product(sum(i, i), a(i, k), conj(b(i, k))).im;
  }
}

/// A term weight Re tr Y^+ S_nu[X], of two fields on the links in direction mu.
struct StapleTerm {
  std::array<FieldView, 2> fields;
  double weight;
};

/// Adds Z of such terms for the sides of their staples, with one column for each nu. A plaquette
/// is visited once for both its sides, so that at x + mu needs a sum of its own.
struct AddSideDerivative : InBricks<255> {
  static constexpr int terms_per_side = 4;
  FieldView links;
  FieldView z_near;
  FieldView z_far;
  int mu;
  std::array<std::array<StapleTerm, terms_per_side>, 3> terms{};

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const int nu = other_direction(mu, site.column);
    const Site ahead = site.step(mu, 1);
    const Site above = site.step(nu, 1);
    const Matrix<N> up = load<Links>(links, site, nu);
    const Matrix<N> down = adjoint(link(links, ahead, nu));
    Matrix<N> near{};
    Matrix<N> far{};
    // The staple below a link is the one above it, with X and Y exchanged.
    QL_ROLLED
    for (int n = 0; n < 2 * terms_per_side; ++n) {
      const StapleTerm& term = terms[site.column][n / 2];
      const auto staple = up * link(term.fields[1 - n % 2], above, 0) * down;
      const auto base = broadcast<N>(term.weight) * link(term.fields[n % 2], site, 0);
      add_skew_product(near, staple, base);
      add_skew_product(far, adjoint(staple), adjoint(base));
    }
    store<Links>(z_near, site, nu, load<Links>(z_near, site, nu) + near);
    // The permutation of the lanes is its own inverse.
    store<Links>(z_far, ahead, nu, load<Links>(z_far, ahead, nu) + ahead.aligned(far));
  }
};

/// Turns Z of W = (V V^+)^(-1/2) V into the derivative G by V, which is K W for the solution of
/// H K + K H = Z^+ - Z with H = V W^+. Jacobi rotations give the eigenbasis of H, and its
/// eigenvalues to full relative accuracy.
struct UndoProjection : InDouble {
  FieldView unprojected;
  FieldView projected;
  FieldView derivative;
  double filter;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    constexpr int max_sweeps = 20;
    const int mu = site.column;
    auto rows = load<Links>(unprojected, site, mu);
    auto basis = identity<N>();
    QL_ROLLED
    for (int sweep = 0; sweep < max_sweeps; ++sweep) {
      bool rotated = false;
      QL_UNROLL
      for (int p = 0; p < 3; ++p) rotated |= orthogonalise(rows, basis, p, (p + 1) % 3);
      if (!rotated) break;
    }
    const std::array squares{norm2(rows.row(0)), norm2(rows.row(1)), norm2(rows.row(2))};
    const auto singular = squares[0] < filter || squares[1] < filter || squares[2] < filter;
    const N shift = select(singular, broadcast<N>(filter), N{});
    const std::array sigma{square_root(squares[0] + shift), square_root(squares[1] + shift),
                           square_root(squares[2] + shift)};

    const auto m = basis * adjoint(load<Links>(derivative, site, mu)) * adjoint(basis);
    const auto k = Matrix<N>::from([&](int i) {
      return reciprocal_or_zero(sigma[i / 3] + sigma[i % 3]) * (m[i] - conj(m(i % 3, i / 3)));
    });
    store<Links>(derivative, site, mu,
                 adjoint(basis) * k * basis * load<Links>(projected, site, mu));
  }
};

}  // namespace quarkline
