#pragma once

#include <array>
#include <cstdint>

#include "quarkline/algebra/tensor.hpp"

namespace quarkline {

/// What 1 decodes to. Callers fold the division by it into a coefficient that they apply anyway.
inline constexpr double fixed_point_one = 0x1p31 - 0x1p22;

/// Complex numbers with parts in [-1, 1], packed at `Bits` bits a part into 32-bit words. Bounded
/// numbers need no exponent, so 53 bits match a double, and 21 come close to a single.
///
/// Decoding shifts a part to the top of a word and converts it, without masking the bits below.
/// The encoder knows those bits and rounds for them. It may also keep a flag in the lowest bit.
template <int Bits, int Size, bool HasFlag = false>
struct FixedPoint {
  static constexpr int words = (2 * Size * Bits + 31) / 32;
  template <class N>
  using Words = std::array<Like<std::uint32_t, N>, words>;

  template <class N>
  QL_INLINE static Tensor<N, Size> decode(const Words<N>& packed) {
    const auto part = [&](int i) {
      const N narrow = read<N>(packed, (i + 1) * narrow_bits, narrow_bits);
      if constexpr (Bits <= 32) {
        return narrow;
      } else {
        return read<N>(packed, end_of_word(i), 32) + 0x1p-32 * narrow;
      }
    };
    return Tensor<N, Size>::from([&](int i) { return Complex<N>{part(2 * i), part(2 * i + 1)}; });
  }

  /// N is double.
  template <class N>
  QL_INLINE static Words<N> encode(const Tensor<N, Size>& values,
                                   const Like<std::uint32_t, N>& flag = Like<std::uint32_t, N>{}) {
    Words<N> packed{flag};
    QL_UNROLL
    for (int i = 0; i < 2 * Size; ++i) {
      N target = fixed_point_one * (i % 2 == 0 ? values[i / 2].re : values[i / 2].im);
      if constexpr (Bits > 32) {
        write(packed, end_of_word(i), 32, target);
        target = 0x1p32 * (target - read<N>(packed, end_of_word(i), 32));
      }
      write(packed, (i + 1) * narrow_bits, narrow_bits - (HasFlag && i == 0 ? 1 : 0), target);
    }
    return packed;
  }

  template <class Word>
  QL_INLINE static auto flag(const std::array<Word, words>& packed) {
    return (packed[0] & 1) != 0;
  }

 private:
  /// A part of more than 32 bits has a whole word for its top; those words come last.
  static constexpr int narrow_bits = Bits > 32 ? Bits - 32 : Bits;
  QL_INLINE static int end_of_word(int i) { return 32 * (words - 2 * Size + i + 1); }
  /// The signed word whose top `width` bits are those that end at bit `end`.
  template <class N>
  QL_INLINE static N read(const Words<N>& packed, int end, int width) {
    const int last = (end - 1) / 32;
    const int in_last = end - 32 * last;
    auto word = packed[last] << (32 - in_last);
    if (in_last < width) word |= packed[last - 1] >> in_last;
    return convert<Scalar<N>>(convert<std::int32_t>(word));
  }

  /// Sets those bits, which are still zero, so that read() comes nearest to the target.
  template <class N>
  QL_INLINE static void write(Words<N>& packed, int end, int width, const N& target) {
    const auto limit = static_cast<double>(1U << (width - 1));
    N steps = (target - read<N>(packed, end, width)) * (limit * 0x1p-31);
    steps = larger(-larger(-steps, broadcast<N>(1 - limit)), broadcast<N>(-limit));
    const auto nearest = convert<std::int32_t>(steps < 0 ? steps - 0.5 : steps + 0.5);
    const auto top = convert<std::uint32_t>(nearest) << (32 - width);
    const int last = (end - 1) / 32;
    const int in_last = end - 32 * last;
    packed[last] |= top >> (32 - in_last);
    if (in_last < width) packed[last - 1] |= top << in_last;
  }
};

}  // namespace quarkline
