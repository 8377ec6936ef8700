#pragma once

#include "quarkline/algebra/matrix.hpp"

namespace quarkline {

/// A Jacobi rotation that makes two rows of `rows` orthogonal, applied to `history` as well.
/// Returns whether any lane needed it; the others keep their bits.
template <class N>
QL_INLINE bool orthogonalise(Matrix<N>& rows, Matrix<N>& history, int p, int q) {
  const Complex<N> overlap = dot(rows.row(p), rows.row(q));
  const N norm_p = norm2(rows.row(p));
  const N norm_q = norm2(rows.row(q));
  const auto skewed = norm2(overlap) > 3e-31 * norm_p * norm_q;
  if (!any(skewed)) return false;

  const N gap = 0.5 * (norm_q - norm_p);
  const N root = square_root(gap * gap + norm2(overlap));
  const Complex<N> tangent = reciprocal_or_zero(gap < 0 ? gap - root : gap + root) * overlap;
  const N cosine = 1 / square_root(1 + norm2(tangent));
  const auto rotate = [&](Matrix<N>& m) {
    const auto a = m.row(p);
    const auto b = m.row(q);
    m.set_row(p, where(skewed, cosine * (a - conj(tangent) * b), a));
    m.set_row(q, where(skewed, cosine * (b + tangent * a), b));
  };
  rotate(rows);
  rotate(history);
  return true;
}

/// V (V^+ V)^(-1/2) by a one-sided Jacobi SVD, which never squares the condition number. A
/// singular V gives one of the nearest unitary matrices, and zero gives zero.
template <class N>
QL_INLINE Matrix<N> unitary_factor(const Matrix<N>& v) {
  constexpr int max_sweeps = 20;
  const N size = largest_entry(v);
  Matrix<N> rows = reciprocal_or_zero(size) * v;
  Matrix<N> history = identity<N>();
  QL_ROLLED
  for (int sweep = 0; sweep < max_sweeps; ++sweep) {
    QL_UNROLL
    for (int r = 0; r < 3; ++r) {
      // A row that vanishes has no direction, so it gets an arbitrary one, far below rounding.
      const auto filler = ColourVector<N>::from([&](int c) {
        return spread<N>({r == c ? 3e-20 : 1e-20, 1e-20 * (r + 1) / (c + sweep + 1)});
      });
      rows.set_row(r, where(norm2(rows.row(r)) < 1e-50, filler, rows.row(r)));
    }
    bool rotated = false;
    QL_UNROLL
    for (int p = 0; p < 3; ++p) rotated |= orthogonalise(rows, history, p, (p + 1) % 3);
    if (!rotated) break;
  }
  QL_UNROLL
  for (int r = 0; r < 3; ++r) rows.set_row(r, normalised(rows.row(r)));
  return where(size == 0, v, adjoint(history) * rows);
}

}  // namespace quarkline
