#pragma once

#include "quarkline/algebra/tensor.hpp"

namespace quarkline {

template <class N>
using Matrix = Tensor<N, 9>;

template <class N>
QL_INLINE Matrix<N> identity() {
  return Matrix<N>::from([](int i) { return Complex<N>{broadcast<N>(i % 4 == 0), N{}}; });
}

template <class N>
QL_INLINE Matrix<N> adjoint(const Matrix<N>& u) {
  return Matrix<N>::from([&](int i) { return conj(u(i % 3, i / 3)); });
}

template <class N>
QL_INLINE Complex<N> trace(const Matrix<N>& u) {
  return u(0, 0) + u(1, 1) + u(2, 2);
}

template <class N>
QL_INLINE Matrix<N> operator*(const Matrix<N>& a, const Matrix<N>& b) {
  return Matrix<N>::from([&](int i) {
    const int r = i / 3;
    const int c = i % 3;
    return add_product(add_product(a(r, 0) * b(0, c), a(r, 1), b(1, c)), a(r, 2), b(2, c));
  });
}

/// Multiplies each spin component by the matrix.
template <class N, int Size>
QL_INLINE Tensor<N, Size> transport(const Matrix<N>& u, const Tensor<N, Size>& psi) {
  return Tensor<N, Size>::from([&](int i) {
    const int s = i / 3;
    const int r = i % 3;
    return add_product(add_product(u(r, 0) * psi(s, 0), u(r, 1), psi(s, 1)), u(r, 2), psi(s, 2));
  });
}

/// sum + u v
template <class N>
QL_INLINE ColourVector<N> add_product(const ColourVector<N>& sum, const Matrix<N>& u,
                                      const ColourVector<N>& v) {
  return ColourVector<N>::from([&](int r) {
    return add_product(add_product(add_product(sum[r], u(r, 0), v[0]), u(r, 1), v[1]), u(r, 2),
                       v[2]);
  });
}

/// The third row of the SU(3) matrix that begins with these two.
template <class N>
QL_INLINE ColourVector<N> conjugate_cross(const ColourVector<N>& a, const ColourVector<N>& b) {
  return ColourVector<N>::from([&](int i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    return conj(add_product(a[j] * b[k], -a[k], b[j]));
  });
}

template <class N>
QL_INLINE Complex<N> determinant(const Matrix<N>& u) {
  return dot(conjugate_cross(u.row(0), u.row(1)), u.row(2));
}

/// A unit vector, or zero for zero.
template <class N>
QL_INLINE ColourVector<N> normalised(const ColourVector<N>& v) {
  return reciprocal_or_zero(square_root(norm2(v))) * v;
}

/// Gram-Schmidt on the first two rows.
template <class N>
QL_INLINE Matrix<N> reunitarised(const Matrix<N>& u) {
  const auto first = normalised(u.row(0));
  const auto second = normalised(u.row(1) - dot(first, u.row(1)) * first);
  Matrix<N> result;
  result.set_row(0, first);
  result.set_row(1, second);
  result.set_row(2, conjugate_cross(first, second));
  return result;
}

}  // namespace quarkline
