#pragma once

#include "quarkline/algebra/lanes.hpp"

namespace quarkline {

template <class N>
struct Complex {
  N re;
  N im;

  QL_INLINE friend Complex operator+(const Complex& a, const Complex& b) {
    return {a.re + b.re, a.im + b.im};
  }
  QL_INLINE friend Complex operator-(const Complex& a, const Complex& b) {
    return {a.re - b.re, a.im - b.im};
  }
  QL_INLINE friend Complex operator-(const Complex& a) { return {-a.re, -a.im}; }
  QL_INLINE friend Complex operator*(const N& a, const Complex& b) { return {a * b.re, a * b.im}; }
  QL_INLINE friend Complex operator*(const Complex& a, const Complex& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  QL_INLINE friend Complex conj(const Complex& a) { return {a.re, -a.im}; }
  QL_INLINE friend N norm2(const Complex& a) { return a.re * a.re + a.im * a.im; }

  /// sum + a b, ordered so that it compiles to four fused multiply-adds.
  QL_INLINE friend Complex add_product(const Complex& sum, const Complex& a, const Complex& b) {
    return {sum.re + a.re * b.re - a.im * b.im, sum.im + a.re * b.im + a.im * b.re};
  }
};

/// i^Power z
template <int Power, class N>
QL_INLINE Complex<N> times_i(const Complex<N>& z) {
  const Complex<N> turned = Power % 2 == 0 ? z : Complex<N>{-z.im, z.re};
  return Power % 4 < 2 ? turned : -turned;
}

/// a / b, or 0 where b is 0.
template <class N>
QL_INLINE Complex<N> quotient_or_zero(const Complex<N>& a, const Complex<N>& b) {
  return reciprocal_or_zero(norm2(b)) * (a * conj(b));
}

template <class N>
QL_INLINE Complex<N> spread(const Complex<double>& z) {
  return {broadcast<N>(z.re), broadcast<N>(z.im)};
}

template <class N>
QL_INLINE void set_lane(Complex<N>& z, int index, const Complex<double>& value) {
  set_lane(z.re, index, value.re);
  set_lane(z.im, index, value.im);
}

}  // namespace quarkline
