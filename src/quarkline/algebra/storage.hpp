#pragma once

#include <array>
#include <cstdint>

#include "quarkline/algebra/tensor.hpp"
#include "quarkline/core/types.hpp"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

// How the numbers of a field are stored: as IEEE doubles, singles or halves.

namespace quarkline {

template <class StoredType, class RealType>
struct Storage {
  using Stored = StoredType;
  using Real = RealType;  ///< The type of the arithmetic.
};
using HalfBits = std::uint16_t;
using F64 = Storage<double, double>;
using F32 = Storage<float, float>;
using F16 = Storage<HalfBits, float>;

template <class Body>
void with_storage(Precision precision, const Body& body) {
  choose<F64, F32, F16>(precision, body);
}

#ifdef __CUDACC__
QL_INLINE float from_half(HalfBits bits) { return __half2float(__ushort_as_half(bits)); }
QL_INLINE HalfBits to_half(float x) { return __half_as_ushort(__float2half_rn(x)); }
#else
// g++ converts vectors of halves one lane at a time, unless it is given an intrinsic.
template <class N>
QL_INLINE Like<float, N> from_half(const N& bits) {
#ifdef __AVX512F__
  if constexpr (lane_count<N> == 16) return _mm512_maskz_cvtph_ps(0xffff, __m256i(bits));
#endif
#ifdef __F16C__
  if constexpr (lane_count<N> == 8) return _mm256_cvtph_ps(__m128i(bits));
#endif
  return convert<float>(__builtin_bit_cast(Like<_Float16, N>, bits));
}

template <class N>
QL_INLINE Like<HalfBits, N> to_half(const N& x) {
  using Result = Like<HalfBits, N>;
#ifdef __AVX512F__
  if constexpr (lane_count<N> == 16) return Result(_mm512_maskz_cvtps_ph(0xffff, x, 0));
#endif
#ifdef __F16C__
  if constexpr (lane_count<N> == 8) return Result(_mm256_cvtps_ph(x, 0));
#endif
  return __builtin_bit_cast(Result, convert<_Float16>(x));
}
#endif

/// Converts between any two of double, float and HalfBits.
template <class To, class N>
QL_INLINE Like<To, N> recode(const N& x) {
  if constexpr (std::is_same_v<Scalar<N>, HalfBits>) {
    return convert<To>(from_half(x));
  } else if constexpr (std::is_same_v<To, HalfBits>) {
    return to_half(convert<float>(x));
  } else {
    return convert<To>(x);
  }
}

template <class Real, class Stored, std::size_t Count>
QL_INLINE auto decode(const std::array<Stored, Count>& reals) {
  using N = Like<Real, Stored>;
  return Tensor<N, Count / 2>::from([&](int i) {
    return Complex<N>{recode<Real>(reals[2 * i]), recode<Real>(reals[2 * i + 1])};
  });
}

template <class Stored, class N, int Size>
QL_INLINE auto encode(const Tensor<N, Size>& values) {
  std::array<Like<Stored, N>, std::size_t{2} * Size> reals;
  QL_UNROLL
  for (int i = 0; i < Size; ++i) {
    reals[2 * i] = recode<Stored>(values[i].re);
    reals[2 * i + 1] = recode<Stored>(values[i].im);
  }
  return reals;
}

/// The values as they will be read back from storage.
template <class Stored, class N, int Size>
QL_INLINE Tensor<N, Size> rounded(const Tensor<N, Size>& values) {
  return decode<Scalar<N>>(encode<Stored>(values));
}

}  // namespace quarkline
