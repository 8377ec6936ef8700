#pragma once

#include <cstring>

#include "quarkline/algebra/complex.hpp"

namespace quarkline {

/// Consecutive entries of a matrix's column: a vector of them on the CPU, with real and imaginary
/// parts alternating as they do in memory.
template <int Size>
struct Strip {
  static constexpr int size = Size;
  using Parts = Lanes<float, 2 * Size>;
  Parts parts;

  QL_INLINE static Strip at(const Complex<float>* from) {
    Strip strip;
    std::memcpy(&strip.parts, from, sizeof(Parts));
    return strip;
  }
  QL_INLINE void put(Complex<float>* to) const { std::memcpy(to, &parts, sizeof(Parts)); }

  QL_INLINE friend Strip operator+(const Strip& a, const Strip& b) { return {a.parts + b.parts}; }
  QL_INLINE friend Strip operator*(float a, const Strip& b) { return {a * b.parts}; }
  /// Real parts with real parts, and imaginary with imaginary.
  [[nodiscard]] QL_INLINE Strip times_parts(const Strip& b) const { return {parts * b.parts}; }
  [[nodiscard]] QL_INLINE float sum_of_parts() const {
    float sum = 0;
    for (int l = 0; l < 2 * Size; ++l) sum += parts[l];
    return sum;
  }
  /// Times i.
  [[nodiscard]] QL_INLINE Strip turned() const {
    return turned(std::make_integer_sequence<int, 2 * Size>{});
  }

 private:
  template <int... L>
  [[nodiscard]] QL_INLINE Strip turned(std::integer_sequence<int, L...> /*lanes*/) const {
    return {Parts{parts[L ^ 1]...} * Parts{(L % 2 == 0 ? -1.0F : 1.0F)...}};
  }
};

/// The one entry of a CUDA thread.
template <>
struct alignas(8) Strip<1> {
  static constexpr int size = 1;
  Complex<float> z;

  QL_INLINE static Strip at(const Complex<float>* from) {
    return *reinterpret_cast<const Strip*>(from);
  }
  QL_INLINE void put(Complex<float>* to) const { *reinterpret_cast<Strip*>(to) = *this; }

  QL_INLINE friend Strip operator+(const Strip& a, const Strip& b) { return {a.z + b.z}; }
  QL_INLINE friend Strip operator*(float a, const Strip& b) { return {a * b.z}; }
  [[nodiscard]] QL_INLINE Strip times_parts(const Strip& b) const {
    return {{z.re * b.z.re, z.im * b.z.im}};
  }
  [[nodiscard]] QL_INLINE float sum_of_parts() const { return z.re + z.im; }
  [[nodiscard]] QL_INLINE Strip turned() const { return {times_i<1>(z)}; }
};

template <int Size>
QL_INLINE Strip<Size> operator*(const Complex<float>& a, const Strip<Size>& b) {
  return a.re * b + a.im * b.turned();
}

}  // namespace quarkline
