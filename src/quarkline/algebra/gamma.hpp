#pragma once

#include "quarkline/algebra/tensor.hpp"

namespace quarkline {

/// Each row of a gamma matrix has one entry, a power of i.
struct GammaEntry {
  int column;
  int power;
};

/// The DeGrand-Rossi basis, in which gamma5 is diagonal.
constexpr GammaEntry gamma_entry(int mu, int row) {
  constexpr std::array<std::array<GammaEntry, 4>, 4> table{{
      {{{3, 1}, {2, 1}, {1, 3}, {0, 3}}},
      {{{3, 2}, {2, 0}, {1, 0}, {0, 2}}},
      {{{2, 1}, {3, 3}, {0, 3}, {1, 1}}},
      {{{2, 0}, {3, 0}, {0, 0}, {1, 0}}},
  }};
  return table[mu][row];
}

/// The entry of gamma_mu gamma_nu.
constexpr GammaEntry gamma_entry(int mu, int nu, int row) {
  const GammaEntry left = gamma_entry(mu, row);
  const GammaEntry right = gamma_entry(nu, left.column);
  return {right.column, (left.power + right.power) % 4};
}

/// One spin component of gamma_mu psi.
template <int Mu, int Spin, class N, int Size>
QL_INLINE ColourVector<N> gamma_row(const Tensor<N, Size>& psi) {
  constexpr GammaEntry entry = gamma_entry(Mu, Spin);
  return ColourVector<N>::from([&](int c) { return times_i<entry.power>(psi(entry.column, c)); });
}

/// The upper half of (1 + sign gamma_mu) psi, which determines the lower half.
template <int Mu, class N>
QL_INLINE HalfSpinor<N> project(const Spinor<N>& psi, const N& sign) {
  HalfSpinor<N> half;
  half.set_row(0, psi.row(0) + sign * gamma_row<Mu, 0>(psi));
  half.set_row(1, psi.row(1) + sign * gamma_row<Mu, 1>(psi));
  return half;
}

/// Adds to `sum` the spinor that `half` is the projection of.
template <int Mu, class N>
QL_INLINE void add_unprojected(Spinor<N>& sum, const HalfSpinor<N>& half, const N& sign) {
  sum.set_row(0, sum.row(0) + half.row(0));
  sum.set_row(1, sum.row(1) + half.row(1));
  sum.set_row(2, sum.row(2) + sign * gamma_row<Mu, 2>(half));
  sum.set_row(3, sum.row(3) + sign * gamma_row<Mu, 3>(half));
}

}  // namespace quarkline
