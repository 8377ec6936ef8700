#pragma once

#include <cstring>

#include "quarkline/algebra/storage.hpp"

namespace quarkline {

/// Consecutive entries of a matrix's column: a vector of them on the CPU, with real and imaginary
/// parts alternating as they do in memory.
template <int Size>
struct Strip {
  static constexpr int size = Size;
  static constexpr int team = 1;  ///< The threads that can work through one matrix together.
  using Parts = Lanes<float, 2 * Size>;
  using Halves = Lanes<HalfBits, 2 * Size>;
  Parts parts;

  QL_INLINE static void wait_for_team() {}

  QL_INLINE static Strip at(const Complex<float>* from) {
    Strip strip;
    std::memcpy(&strip.parts, from, sizeof(Parts));
    return strip;
  }
  QL_INLINE void put(Complex<float>* to) const { std::memcpy(to, &parts, sizeof(Parts)); }

  /// The same in 16 bits, where a strip takes half the room.
  QL_INLINE static Strip unpacked(const Complex<float>* from) {
    Halves halves;
    std::memcpy(&halves, from, sizeof(Halves));
    return {from_half(halves)};
  }
  QL_INLINE void pack(Complex<float>* to) const {
    const Halves halves = to_half(parts);
    std::memcpy(to, &halves, sizeof(Halves));
  }

  QL_INLINE friend Strip operator+(const Strip& a, const Strip& b) { return {a.parts + b.parts}; }
  QL_INLINE friend Strip operator*(float a, const Strip& b) { return {a * b.parts}; }
  /// Real parts with real parts, and imaginary with imaginary.
  [[nodiscard]] QL_INLINE Strip times_parts(const Strip& b) const { return {parts * b.parts}; }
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

template <class S>
QL_INLINE S times(const Complex<float>& a, const S& strip) {
  return a.re * strip + a.im * strip.turned();
}

template <class S>
QL_INLINE float sum_of_parts(const S& strip) {
  float sum = 0;
  QL_UNROLL
  for (int l = 0; l < 2 * S::size; ++l) sum += strip.parts[l];
  return sum;
}

}  // namespace quarkline
