#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "quarkline/core/inline.hpp"

#if defined(__AVX2__) && !defined(__CUDACC__)
#include <immintrin.h>
#endif

// A "number" is a scalar in a CUDA thread, and a compiler vector with one site in each lane on the
// CPU. Both have the arithmetic and comparison operators; this file supplies the rest.

namespace quarkline {

template <class T, int Width>
struct LanesOf {
#ifndef __CUDACC__
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from a dependent alias.
  typedef T Type __attribute__((vector_size(Width * sizeof(T))));
#endif
};
template <class T>
struct LanesOf<T, 1> {
  using Type = T;
};
template <class T, int Width>
using Lanes = LanesOf<T, Width>::Type;

template <class N>
inline constexpr bool is_scalar = std::is_arithmetic_v<N>;

template <class N>
  requires(!std::is_class_v<N>)
QL_INLINE auto lane(const N& x, [[maybe_unused]] int index) {
  if constexpr (is_scalar<N>) {
    return x;
  } else {
    return x[index];
  }
}

template <class N>
using Scalar = decltype(lane(std::declval<N>(), 0));
template <class N>
inline constexpr int lane_count =
    sizeof(N) / sizeof(Scalar<N>);  // NOLINT(bugprone-sizeof-expression)
/// As many lanes as N has, of another type.
template <class T, class N>
using Like = Lanes<T, lane_count<N>>;

template <class N>
QL_INLINE void set_lane(N& x, [[maybe_unused]] int index, Scalar<N> value) {
  if constexpr (is_scalar<N>) {
    x = value;
  } else {
    x[index] = value;
  }
}

template <class N, class T>
QL_INLINE N broadcast(T value) {
  return static_cast<Scalar<N>>(value) - N{};
}

template <class T, class N>
QL_INLINE Like<T, N> convert(const N& x) {
  if constexpr (is_scalar<N>) {
    return static_cast<T>(x);
  } else {
#ifndef __CUDACC__
    return __builtin_convertvector(x, Like<T, N>);
#endif
  }
}

/// mask ? yes : no, where the mask is a comparison of numbers of any type.
template <class Mask, class N>
QL_INLINE N select(const Mask& mask, const N& yes, const N& no) {
  if constexpr (is_scalar<Mask>) {
    return mask ? yes : no;
  } else {
    return convert<Scalar<decltype(yes < no)>>(mask) ? yes : no;
  }
}

template <class Mask>
QL_INLINE bool any(const Mask& mask) {
#if defined(__AVX512F__) && !defined(__CUDACC__)
  if constexpr (sizeof(Mask) == 64)
    return _mm512_test_epi32_mask(__m512i(mask), __m512i(mask)) != 0;
#endif
#if defined(__AVX2__) && !defined(__CUDACC__)
  if constexpr (sizeof(Mask) == 32) return _mm256_testz_si256(__m256i(mask), __m256i(mask)) == 0;
#endif
  Scalar<Mask> merged{};
  for (int i = 0; i < lane_count<Mask>; ++i) merged |= lane(mask, i);
  return merged != 0;
}

template <class N>
QL_INLINE N square_root(N x) {
  for (int i = 0; i < lane_count<N>; ++i) set_lane(x, i, std::sqrt(lane(x, i)));
  return x;
}

template <class N>
QL_INLINE N larger(const N& a, const N& b) {
  return a > b ? a : b;
}

/// |x|, or infinity for a NaN, so that a maximum cannot lose it.
template <class N>
QL_INLINE N magnitude(const N& x) {
  const N otherwise = x < 0 ? -x : broadcast<N>(HUGE_VAL);
  return x >= 0 ? x : otherwise;
}

/// 1 / x, or 0 for 0.
template <class N>
QL_INLINE N reciprocal_or_zero(const N& x) {
  return x == 0 ? N{} : 1 / (x == 0 ? broadcast<N>(1) : x);
}

/// A kernel's coefficient in both arithmetic types, since converting costs GPU time.
struct Coefficient {
  double wide = 0;
  float narrow = 0;

  Coefficient() = default;
  QL_INLINE Coefficient(double value) : wide(value), narrow(static_cast<float>(value)) {}

  template <class N>
  [[nodiscard]] QL_INLINE N as() const {
    return std::is_same_v<Scalar<N>, double> ? broadcast<N>(wide) : broadcast<N>(narrow);
  }
};

}  // namespace quarkline
