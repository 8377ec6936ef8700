#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "quarkline/algebra/lanes.hpp"

// Moves between plain records, one for each site, and a CPU's vectors, which hold one number of
// several sites. A square of records is moved as vectors, and transposed in registers.

namespace quarkline {

/// The first Count lanes from memory, and zeros in the others.
template <int Count, class V>
QL_INLINE V load_first(const std::byte* from) {
  constexpr std::size_t bytes = Count * sizeof(Scalar<V>);
#ifdef __AVX512F__
  constexpr std::uint64_t mask = ~std::uint64_t{} >> (64 - bytes);
  if constexpr (sizeof(V) == 64) return V(_mm512_maskz_loadu_epi8(mask, from));
  if constexpr (sizeof(V) == 32) return V(_mm256_maskz_loadu_epi8(mask, from));
#elif __AVX2__
  if constexpr (sizeof(V) == 32) {
    const auto mask = Lanes<int, 8>{0, 4, 8, 12, 16, 20, 24, 28} < int{bytes};
    return V(_mm256_maskload_epi32(reinterpret_cast<const int*>(from), __m256i(mask)));
  }
  if constexpr (sizeof(V) == 16) {
    const auto mask = Lanes<int, 4>{0, 4, 8, 12} < int{bytes};
    return V(_mm_maskload_epi32(reinterpret_cast<const int*>(from), __m128i(mask)));
  }
#endif
  V lanes{};
  std::memcpy(&lanes, from, bytes);
  return lanes;
}

template <class V, std::size_t Width>
QL_INLINE void transpose(std::array<V, Width>& square) {
  const auto zip = []<int... L>(const V& a, const V& b, auto half,
                                std::integer_sequence<int, L...>) {
    return __builtin_shufflevector(a, b, (half.value * Width / 2 + L / 2 + L % 2 * Width)...);
  };
  constexpr std::make_integer_sequence<int, Width> lanes;
  static_for<std::bit_width(Width) - 1>([&](auto /*round*/) {
    std::array<V, Width> before = square;
    QL_UNROLL
    for (std::size_t i = 0; i < Width / 2; ++i) {
      square[2 * i] = zip(before[i], before[i + Width / 2], Static<0>{}, lanes);
      square[2 * i + 1] = zip(before[i], before[i + Width / 2], Static<1>{}, lanes);
    }
  });
}

/// Calls body(first, Static<count>) for pieces of a record that fit in a vector.
template <int Count, int Width>
QL_INLINE void for_each_square(const auto& body) {
  static_for<(Count + Width - 1) / Width>([&](auto piece) {
    constexpr int first = piece.value * Width;
    body(first, Static<(Count - first < Width ? Count - first : Width)>{});
  });
}

template <class T, int Count, int Width>
QL_INLINE auto gather_records(const std::byte* records, std::size_t stride,
                              const Lanes<std::int32_t, Width>& slot,
                              const Lanes<std::int32_t, Width>& wanted) {
  using V = Lanes<T, Width>;
  const auto readable = slot & wanted;
  std::array<V, Count> values;
  for_each_square<Count, Width>([&](int first, auto count) {
    std::array<V, Width> square;
    QL_UNROLL
    for (int l = 0; l < Width; ++l)
      square[l] = load_first<count.value, V>(records + readable[l] * stride + first * sizeof(T));
    transpose(square);
    QL_UNROLL
    for (int i = 0; i < count.value; ++i) values[first + i] = select(wanted, square[i], V{});
  });
  return values;
}

template <class V, std::size_t Count, class Integer>
QL_INLINE void scatter_records(std::byte* records, std::size_t stride, const Integer& slot,
                               const Integer& wanted, const std::array<V, Count>& values) {
  constexpr int width = lane_count<V>;
  for_each_square<Count, width>([&](int first, auto count) {
    std::array<V, width> square{};
    QL_UNROLL
    for (int i = 0; i < count.value; ++i) square[i] = values[first + i];
    transpose(square);
    QL_ROLLED
    for (int l = 0; l < width; ++l) {
      if (wanted[l] == 0) continue;
      std::memcpy(records + slot[l] * stride + first * sizeof(Scalar<V>), &square[l],
                  count.value * sizeof(Scalar<V>));
    }
  });
}

}  // namespace quarkline
