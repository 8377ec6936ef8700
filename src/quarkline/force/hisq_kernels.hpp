#pragma once

#include "quarkline/algebra/polar.hpp"
#include "quarkline/dirac/pack_links_kernel.hpp"
#include "quarkline/gauge/paths.hpp"

// A derivative of f by the links L is the matrix G with df = sum Re tr G^+ dL.

namespace quarkline {

/// Multiplies in the staggered signs and the boundary phases.
struct ApplyFermionPhases : InDouble {
  FieldView links;
  std::array<Complex<double>, dimensions> phases;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    auto u = load<Links>(links, site, mu);
    if (mu != time_direction) u = PackLinks::eta(site, mu) * u;
    const auto crosses = global_coordinate(site, mu) == site.map->global_extents[mu] - 1;
    store<Links>(links, site, mu, where(crosses, spread<NumberOf<Site>>(phases[mu]) * u, u));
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
      QL_UNROLL
      for (int i = 0; i < 9; ++i) sum[i] = add_product(sum[i], left[i / 3], conj(right[i % 3]));
    }
    store<Links>(derivative, site, mu, sum);
  }
};

/// Adds the derivative by each link of the three products of three links that hold it.
struct AddNaikDerivative : InBricks<> {
  FieldView links;
  FieldView by_product;  ///< At the middle link.
  FieldView derivative;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int mu = site.column;
    const Site ahead = site.step(mu, 1);
    const Site behind = site.step(mu, -1);
    const auto back = [&](const Site& at) { return adjoint(link(links, at, mu)); };
    const auto g = [&](const Site& at) { return link(by_product, at, mu); };
    auto sum = (g(ahead) * back(ahead.step(mu, 1)) + back(behind) * g(site)) * back(ahead);
    sum += back(behind) * (back(behind.step(mu, -1)) * g(behind));
    store<Links>(derivative, site, mu, load<Links>(derivative, site, mu) + sum);
  }
};

/// A term weight Re tr Y^+ S_nu[X], of two fields on the links in direction mu.
struct StapleTerm {
  std::array<FieldView, 2> fields;
  double weight;
};

/// Adds the derivative of such terms by the sides of their staples: the staples of U_nu in
/// direction mu, with X for one side and Y for the other. There is one column for each nu.
struct AddSideDerivative : InBricks<> {
  static constexpr int terms_per_side = 4;
  FieldView links;
  FieldView derivative;
  int mu;
  std::array<std::array<StapleTerm, terms_per_side>, 3> terms{};

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const int nu = other_direction(mu, site.column);
    const Site behind = site.step(mu, -1);
    auto sum = load<Links>(derivative, site, nu);
    QL_ROLLED
    for (int n = 0; n < 2 * terms_per_side; ++n) {
      const StapleTerm& term = terms[site.column][n / 2];
      const FieldView& first = term.fields[n % 2];
      const FieldView& last = term.fields[1 - n % 2];
      const auto weight = broadcast<NumberOf<Site>>(term.weight);
      AnyLinks::accumulate(sum, weight * link(first, site, 0) * link(links, site.step(mu, 1), nu),
                           adjoint(link(last, site.step(nu, 1), 0)));
      AnyLinks::accumulate(sum, weight * adjoint(link(first, behind, 0)) * link(links, behind, nu),
                           link(last, behind.step(nu, 1), 0));
    }
    store<Links>(derivative, site, nu, sum);
  }
};

/// Turns a derivative G by W = (V V^+)^(-1/2) V into that by V, which is K W for the solution of
/// H K + K H = G W^+ - W G^+ with H = V W^+. Jacobi rotations give the eigenbasis of H, and its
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

    const auto w = basis * load<Links>(projected, site, mu);
    const auto m = basis * load<Links>(derivative, site, mu) * adjoint(w);
    const auto k = Matrix<N>::from([&](int i) {
      return reciprocal_or_zero(sigma[i / 3] + sigma[i % 3]) * (m[i] - conj(m(i % 3, i / 3)));
    });
    store<Links>(derivative, site, mu, adjoint(basis) * (k * w));
  }
};

}  // namespace quarkline
