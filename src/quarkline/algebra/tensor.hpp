#pragma once

#include <array>

#include "quarkline/algebra/complex.hpp"

namespace quarkline {

/// The complex numbers of one site, in rows of three colours.
template <class N, int Size>
struct Tensor {
  static constexpr int size = Size;
  /// Mutable only because g++ may keep a constant tensor in memory instead of in registers.
  mutable Complex<N> entries[Size];  // NOLINT(modernize-avoid-c-arrays): much faster to compile.

  template <class Entry>
  QL_INLINE static Tensor from(const Entry& entry) {
    Tensor result;
    QL_UNROLL
    for (int i = 0; i < Size; ++i) result.entries[i] = entry(i);
    return result;
  }

  QL_INLINE Complex<N>& operator[](int i) { return entries[i]; }
  QL_INLINE const Complex<N>& operator[](int i) const { return entries[i]; }
  QL_INLINE Complex<N>& operator()(int row, int colour) { return entries[3 * row + colour]; }
  QL_INLINE const Complex<N>& operator()(int row, int colour) const {
    return entries[3 * row + colour];
  }
  [[nodiscard]] QL_INLINE Tensor<N, 3> row(int r) const {
    return {(*this)(r, 0), (*this)(r, 1), (*this)(r, 2)};
  }
  QL_INLINE void set_row(int r, const Tensor<N, 3>& values) {
    (*this)(r, 0) = values[0];
    (*this)(r, 1) = values[1];
    (*this)(r, 2) = values[2];
  }

  QL_INLINE friend Tensor operator+(const Tensor& a, const Tensor& b) {
    return from([&](int i) { return a[i] + b[i]; });
  }
  QL_INLINE friend Tensor operator-(const Tensor& a, const Tensor& b) {
    return from([&](int i) { return a[i] - b[i]; });
  }
  QL_INLINE friend Tensor operator-(const Tensor& a) {
    return from([&](int i) { return -a[i]; });
  }
  QL_INLINE friend Tensor operator*(const N& a, const Tensor& b) {
    return from([&](int i) { return a * b[i]; });
  }
  QL_INLINE friend Tensor operator*(const Complex<N>& a, const Tensor& b) {
    return from([&](int i) { return a * b[i]; });
  }
  QL_INLINE Tensor& operator+=(const Tensor& other) { return *this = *this + other; }

  /// sum + a x
  QL_INLINE friend Tensor add_product(const Tensor& sum, const Complex<N>& a, const Tensor& x) {
    return from([&](int i) { return add_product(sum[i], a, x[i]); });
  }

  /// <a, b>, conjugating a.
  QL_INLINE friend Complex<N> dot(const Tensor& a, const Tensor& b) {
    Complex<N> sum = conj(a[0]) * b[0];
    QL_UNROLL
    for (int i = 1; i < Size; ++i) sum = add_product(sum, conj(a[i]), b[i]);
    return sum;
  }
  QL_INLINE friend N norm2(const Tensor& a) { return dot(a, a).re; }

  QL_INLINE friend N largest_entry(const Tensor& a) {
    N largest{};
    QL_UNROLL
    for (int i = 0; i < Size; ++i) {
      largest = larger(largest, larger(magnitude(a[i].re), magnitude(a[i].im)));
    }
    return largest;
  }

  template <class Mask>
  QL_INLINE friend Tensor where(const Mask& mask, const Tensor& yes, const Tensor& no) {
    return from([&](int i) {
      return Complex<N>{select(mask, yes[i].re, no[i].re), select(mask, yes[i].im, no[i].im)};
    });
  }
};

template <class N>
using ColourVector = Tensor<N, 3>;
template <class N>
using HalfSpinor = Tensor<N, 6>;
template <class N>
using Spinor = Tensor<N, 12>;

}  // namespace quarkline
