#pragma once

#include "quarkline/algebra/matrix.hpp"

// The Lie algebra su(3), and the way from there to the group.

namespace quarkline {

/// A traceless anti-Hermitian matrix in eight numbers: its entries 01, 02 and 12, and then the
/// imaginary parts of 00 and 11.
template <class N>
using Generator = Tensor<N, 4>;

/// (M - M^+)/2 - tr(M - M^+)/6
template <class N>
QL_INLINE Generator<N> traceless_antihermitian(const Matrix<N>& m) {
  const auto entry = [&](int i, int j) { return broadcast<N>(0.5) * (m(i, j) - conj(m(j, i))); };
  const N mean = (1.0 / 3) * trace(m).im;
  return {entry(0, 1), entry(0, 2), entry(1, 2), {m(0, 0).im - mean, m(1, 1).im - mean}};
}

template <class N>
QL_INLINE Matrix<N> as_matrix(const Generator<N>& x) {
  const auto imaginary = [](const N& value) { return Complex<N>{N{}, value}; };
  // clang-format off
  return {imaginary(x[3].re), x[0],               x[1],
          -conj(x[0]),        imaginary(x[3].im), x[2],
          -conj(x[1]),        -conj(x[2]),        imaginary(-x[3].re - x[3].im)};
  // clang-format on
}

/// -tr X^2 / 2
template <class N>
QL_INLINE N half_square(const Generator<N>& x) {
  return norm2(x) + x[3].re * x[3].im;
}

/// The SU(3) matrix that begins with the same two rows. Whatever computed or loaded the third row
/// of the argument is dead code, which saves a third of a product or of a load.
template <class N>
QL_INLINE Matrix<N> completed(Matrix<N> u) {
  u.set_row(2, conjugate_cross(u.row(0), u.row(1)));
  return u;
}

/// X^2, from the fewer products that its symmetry leaves.
template <class N>
QL_INLINE Matrix<N> square(const Generator<N>& generator) {
  const Matrix<N> x = as_matrix(generator);
  Matrix<N> result;
  QL_UNROLL
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    result(i, i) = {-x(i, i).im * x(i, i).im - norm2(x(i, j)) - norm2(x(i, k)), N{}};
    result(i, j) = x(i, k) * x(k, j) - times_i<1>(x(k, k).im * x(i, j));
    result(j, i) = conj(result(i, j));
  }
  return result;
}

/// exp X by its series, for eigenvalues up to 1/2. Cayley and Hamilton's X^3 = det X - t X keeps
/// each step of Horner's rule in the form a + b X + c X^2.
template <class N>
QL_INLINE Matrix<N> small_exponential(const Generator<N>& generator) {
  constexpr int order = 14;
  constexpr double order_factorial = 87178291200;
  const Matrix<N> x = as_matrix(generator);
  const Matrix<N> x2 = square(generator);
  const N t = half_square(generator);
  const N det = dot(x2.row(0), x.row(0)).im + t * x(0, 0).im;
  double factorial = order_factorial;
  Complex<N> a{broadcast<N>(1 / factorial), N{}};
  Complex<N> b{};
  Complex<N> c{};
  QL_UNROLL
  for (int n = order; n > 0; --n) {
    factorial /= n;
    const Complex<N> cubic = c;
    c = b;
    b = a - t * cubic;
    a = {1 / factorial - det * cubic.im, det * cubic.re};
  }
  Matrix<N> sum = add_product(b * x, c, x2);
  QL_UNROLL
  for (int i = 0; i < 3; ++i) sum(i, i) = sum(i, i) + a;
  return completed(sum);
}

/// exp X. A large X is halved and the result squared, each lane as often as it needs.
template <class N>
QL_INLINE Matrix<N> exponential(Generator<N> x) {
  constexpr int most_halvings = 64;
  N halvings{};
  QL_ROLLED
  for (int n = 0; n < most_halvings; ++n) {
    const auto large = half_square(x) > 3.0 / 16;
    if (!any(large)) break;
    x = select(large, broadcast<N>(0.5), broadcast<N>(1)) * x;
    halvings += select(large, broadcast<N>(1), N{});
  }
  Matrix<N> power = small_exponential(x);
  QL_ROLLED
  for (int n = 0; n < most_halvings; ++n) {
    const auto halved = halvings > broadcast<N>(n);
    if (!any(halved)) break;
    power = where(halved, completed(power) * completed(power), power);
  }
  return completed(power);
}

}  // namespace quarkline
