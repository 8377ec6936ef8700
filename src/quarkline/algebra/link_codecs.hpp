#pragma once

#include "quarkline/algebra/fixed_point.hpp"
#include "quarkline/algebra/matrix.hpp"

// Ways to store a link that carries its boundary phase. Each decodes to fixed_point_one times the
// link, keeps a zero link zero, and has no singular point.

namespace quarkline {

/// What restores the third row of a weighted SU(3) link: the cube of its boundary phase if it has
/// one, divided by its weight and by fixed_point_one.
struct BoundaryTwist {
  Coefficient re;
  Coefficient im;
  Coefficient within;  ///< Away from the boundary.
};

template <class N, int Size>
QL_INLINE Matrix<N> with_third_row(const Tensor<N, Size>& rows, const Complex<N>& factor) {
  Matrix<N> u;
  u.set_row(0, rows.row(0));
  u.set_row(1, rows.row(1));
  u.set_row(2, factor * conjugate_cross(rows.row(0), rows.row(1)));
  return u;
}

/// All 18 numbers of any matrix with entries in [-1, 1].
template <int Bits>
struct GeneralLink {
  using Packing = FixedPoint<Bits, 9>;

  template <class N, class Mask>
  QL_INLINE static auto encode(const Matrix<N>& u, const Mask& /*on_boundary*/) {
    return Packing::encode(u);
  }
  template <class N, class Words>
  QL_INLINE static Matrix<N> decode(const Words& packed, const BoundaryTwist& /*twist*/) {
    return Packing::template decode<N>(packed);
  }
};

/// Two rows of an SU(3) matrix, and a bit that says whether it carries the boundary phase.
template <int Bits>
struct Su3Link {
  using Packing = FixedPoint<Bits, 6, true>;

  template <class N, class Mask>
  QL_INLINE static auto encode(const Matrix<N>& u, const Mask& on_boundary) {
    return Packing::encode(Tensor<N, 6>::from([&](int i) { return u[i]; }),
                           convert<std::uint32_t>(on_boundary) & 1);
  }
  template <class N, class Words>
  QL_INLINE static Matrix<N> decode(const Words& packed, const BoundaryTwist& twist) {
    const auto on_boundary = Packing::flag(packed);
    const Complex<N> factor{select(on_boundary, twist.re.as<N>(), twist.within.as<N>()),
                            select(on_boundary, twist.im.as<N>(), N{})};
    return with_third_row(Packing::template decode<N>(packed), factor);
  }
};

/// Two rows of a U(3) matrix, and its determinant.
template <int Bits>
struct U3Link {
  using Packing = FixedPoint<Bits, 7>;

  template <class N, class Mask>
  QL_INLINE static auto encode(const Matrix<N>& u, const Mask& /*on_boundary*/) {
    return Packing::encode(
        Tensor<N, 7>::from([&](int i) { return i < 6 ? u[i] : determinant(u); }));
  }
  template <class N, class Words>
  QL_INLINE static Matrix<N> decode(const Words& packed, const BoundaryTwist& /*twist*/) {
    const auto numbers = Packing::template decode<N>(packed);
    const N unit = broadcast<N>(1 / (fixed_point_one * fixed_point_one));
    return with_third_row(numbers, unit * numbers[6]);
  }
};

}  // namespace quarkline
