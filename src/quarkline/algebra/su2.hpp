#pragma once

#include "quarkline/algebra/polar.hpp"

// Cabibbo and Marinari's way of moving an SU(3) matrix, through three SU(2) subgroups.

namespace quarkline {

/// The matrix [[a, b], [-b*, a*]].
template <class N>
struct Su2 {
  Complex<N> a;
  Complex<N> b;

  QL_INLINE friend Su2 operator*(const Su2& x, const Su2& y) {
    return {x.a * y.a - x.b * conj(y.b), x.a * y.b + x.b * conj(y.a)};
  }

  /// Multiplies rows i and j of a matrix from the left.
  QL_INLINE void rotate(Matrix<N>& m, int i, int j) const {
    const auto upper = m.row(i);
    const auto lower = m.row(j);
    m.set_row(i, add_product(a * upper, b, lower));
    m.set_row(j, add_product(conj(a) * lower, -conj(b), upper));
  }
};

/// In each subgroup in turn, finds the rotation r that maximises Re tr(r U target^+), and rotates U
/// by choose(subgroup, r, length). The subgroup's share of that trace is at most `length`.
template <class N, class Choose>
QL_INLINE void rotate_in_subgroups(Matrix<N>& u, const Matrix<N>& target, const Choose& choose) {
  static_for<3>([&](auto subgroup) {
    constexpr int i = subgroup.value / 2;
    constexpr int j = subgroup.value == 0 ? 1 : 2;
    const auto loop = [&](int row, int column) { return dot(target.row(column), u.row(row)); };
    const Complex<N> a = loop(i, i) + conj(loop(j, j));
    const Complex<N> b = loop(i, j) - conj(loop(j, i));
    const N length = square_root(norm2(a) + norm2(b));
    const N unit = reciprocal_or_zero(length);
    const Su2<N> best{{length == 0 ? broadcast<N>(1) : unit * a.re, -unit * a.im}, -unit * b};
    choose(subgroup.value, best, length).rotate(u, i, j);
  });
}

/// One round of the best rotations.
template <class N>
QL_INLINE void climb(Matrix<N>& u, const Matrix<N>& target) {
  rotate_in_subgroups(u, target, [](int, const Su2<N>& best, const N&) { return best; });
}

/// The unitary factor of V, over the cube root of its determinant that is nearest to 1.
template <class N>
QL_INLINE Matrix<N> special_unitary_factor(const Matrix<N>& v) {
  const Matrix<N> w = unitary_factor(v);
  const Complex<N> det = determinant(w);
  Complex<N> phase{};
  QL_ROLLED
  for (int l = 0; l < lane_count<N>; ++l) {
    const double angle = -std::atan2(lane(det.im, l), lane(det.re, l)) / 3;
    set_lane(phase, l, {std::cos(angle), std::sin(angle)});
  }
  return phase * w;
}

/// Climbs from U to the SU(3) matrix with the largest Re tr(U V^+). A lane that has arrived keeps
/// its bits.
template <class N>
QL_INLINE Matrix<N> maximise_trace(Matrix<N> u, const Matrix<N>& v) {
  constexpr int max_sweeps = 500;
  N change = broadcast<N>(1);
  QL_ROLLED
  for (int sweep = 0; sweep < max_sweeps; ++sweep) {
    if (!any(change > 1e-29)) break;
    Matrix<N> next = u;
    climb(next, v);
    next = where(change > 1e-29, next, u);
    change = norm2(next - u);
    u = next;
  }
  return u;
}

}  // namespace quarkline
