#pragma once

#include "quarkline/algebra/storage.hpp"

// A GPU computes on two halves as fast as on one single. A pair holds the same number of two
// columns, so formulae are written for it as for any other number.

namespace quarkline {

#ifdef __CUDACC__
using HalfPair = __half2;

/// Interleaves two columns, whose stored complex numbers are a word each.
template <std::size_t Size>
QL_INLINE auto pair_of(const std::array<std::uint32_t, Size>& first,
                       const std::array<std::uint32_t, Size>& second) {
  return Tensor<HalfPair, Size>::from([&](int i) {
    const auto pick = [&](unsigned bytes) {
      const unsigned word = __byte_perm(first[i], second[i], bytes);
      return reinterpret_cast<const HalfPair&>(word);
    };
    return Complex<HalfPair>{pick(0x5410), pick(0x7632)};
  });
}

template <int Size>
QL_INLINE Tensor<float, Size> member_of(const Tensor<HalfPair, Size>& pair, int member) {
  const auto pick = [&](HalfPair x) { return member == 0 ? __low2float(x) : __high2float(x); };
  return Tensor<float, Size>::from(
      [&](int i) { return Complex<float>{pick(pair[i].re), pick(pair[i].im)}; });
}

/// The same value for both columns. Its parts share a register, which costs no instruction.
QL_INLINE Complex<HalfPair> for_both(const Complex<float>& z) {
  const HalfPair parts = __floats2half2_rn(z.re, z.im);
  return {__low2half2(parts), __high2half2(parts)};
}
#endif

template <class N>
inline constexpr bool is_half_pair = std::is_class_v<N>;

/// A coefficient as a number of any type, pairs included.
template <class N>
QL_INLINE N number_from(const Coefficient& value) {
  if constexpr (is_half_pair<N>) {
    return N(value.narrow, value.narrow);
  } else {
    return value.as<N>();
  }
}

}  // namespace quarkline
