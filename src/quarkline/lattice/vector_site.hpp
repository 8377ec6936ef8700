#pragma once

#include <cstring>

#include "quarkline/algebra/tensor.hpp"
#include "quarkline/lattice/plain_records.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline {

/// The sites in the lanes of a CPU vector: lane l holds the site with index `index` XOR l. Records
/// are stored in blocks of sites, with the same number of each site side by side.
template <class Real, int Width>
class VectorSite {
 public:
  using Number = Lanes<Real, Width>;
  using Integer = Lanes<std::int32_t, Width>;
  template <class T, std::size_t Count>
  using Record = std::array<Lanes<T, Width>, Count>;

  const SiteMap* map;
  unsigned index;
  int parity;
  int column;  ///< The first of the columns that the kernel is to work on.
  int layer = 0;

  /// Within this rank's box. Only for the site that a kernel is given, not one it has stepped to.
  [[nodiscard]] QL_INLINE Integer coordinate(int mu) const {
    Integer x;
    std::memcpy(&x, &map->translations[mu][member()], sizeof(x));
    x += map->first_members[parity][index >> map->orbit_bits][mu];
    return x >= map->extents[mu] ? x - map->extents[mu] : x;
  }

  /// The neighbour at a distance of 1, -1, 3 or -3, wrapping around this rank's box.
  [[nodiscard]] QL_INLINE VectorSite step(int mu, int distance) const {
    const SiteMap::Orbit& orbit = map->orbits[parity][index >> map->orbit_bits];
    return {map, orbit.steps[step_slot(mu, distance)] ^ member(), parity ^ 1, column, layer};
  }

  /// Puts into lane order what was read at a neighbour, or computed from it alone.
  template <int Size>
  [[nodiscard]] QL_INLINE Tensor<Number, Size> aligned(const Tensor<Number, Size>& value) const {
    const Order order = lane_numbers(std::make_integer_sequence<int, vector_words>{}) ^
                        static_cast<int>(index % Width * (vector_words / Width));
    // Only AVX-512 has a cheap variable permutation, so the others skip it where they can.
    if (sizeof(Number) <= 32 && index % Width == 0) return value;
    return Tensor<Number, Size>::from([&](int i) {
      return Complex<Number>{permuted(value[i].re, order), permuted(value[i].im, order)};
    });
  }

  /// This site's record of Count numbers, in storage order.
  template <class T, int Count>
  QL_INLINE Record<T, Count> read(const std::byte* records) const {
    return read_part<T, Count, Count>(records, 0);
  }

  template <class T, std::size_t Count>
  QL_INLINE void write(std::byte* records, const Record<T, Count>& values, bool streaming) const {
    write_part<T, Count>(records, 0, values, streaming);
  }

  /// Writes only the first numbers of a record of Total doubles.
  template <int Total, std::size_t Count>
  QL_INLINE void write_start(std::byte* records, const Record<double, Count>& values,
                             bool streaming) const {
    write_part<double, Total>(records, 0, values, streaming);
  }

  /// Asks for one of so many parts of the records of the next block of sites. A hop is too long for
  /// the processor to see that far ahead by itself, and it stalls if asked for much at once. If a
  /// block takes several vectors, each asks for its share.
  template <class T, int Total, int Parts>
  QL_INLINE void prefetch_next(const std::byte* records, unsigned part,
                               bool streaming = false) const {
    constexpr std::size_t line = 64;
    constexpr std::size_t lines = (Total * Width * sizeof(T) + line - 1) / line;
    asm volatile("" ::);  // Else g++ may find that this function has no effect, and drop it.
    const std::size_t ahead = (index & ~(Width - 1U)) + block<T>;
    const std::byte* next = opaque(records + ahead * Total * sizeof(T));
    const std::size_t first = lines * part / Parts;
    const auto ask = [&](auto locality) {
      QL_UNROLL
      for (std::size_t i = 0; i < (lines + Parts - 1) / Parts; ++i) {
        if (i < lines / Parts || first + i < lines * (part + 1) / Parts)
          __builtin_prefetch(next + (first + i) * line, 0, locality.value);
      }
    };
    streaming ? ask(Static<0>{}) : ask(Static<3>{});
  }

  /// Count words of a record of Total, which the running kernel does not write.
  template <int Total, int Count>
  QL_INLINE Record<std::uint32_t, Count> read_words(const std::byte* records, int first,
                                                    bool /*streaming*/) const {
    return read_part<std::uint32_t, Total, Count>(records, first);
  }

  template <int Total, std::size_t Count>
  QL_INLINE void write_words(std::byte* records, int first,
                             const Record<std::uint32_t, Count>& words) const {
    write_part<std::uint32_t, Total>(records, first, words, false);
  }

  /// Reads plain records that lie `stride` bytes apart, one for each wanted lane; zero for others.
  template <class T, int Count>
  QL_INLINE static Record<T, Count> gather(const std::byte* records, std::size_t stride,
                                           const Integer& slot, const Integer& wanted) {
    return gather_records<T, Count, Width>(records, stride, slot, wanted);
  }

  template <class T, std::size_t Count>
  QL_INLINE static void scatter(std::byte* records, std::size_t stride, const Integer& slot,
                                const Integer& wanted, const Record<T, Count>& values) {
    scatter_records(records, stride, slot, wanted, values);
  }

 private:
  /// Lanes move as 32-bit words, for AVX2 has no variable permutation of doubles.
  static constexpr int vector_words = sizeof(Number) / sizeof(float);
  using Order = Lanes<std::int32_t, vector_words>;

  /// A cache line of doubles or singles.
  template <class T>
  static constexpr std::size_t block = sizeof(T) == 8 ? 8 : 16;

  /// Without this, g++ gives each number of a record an address of its own, on the stack.
  QL_INLINE static const std::byte* opaque(const std::byte* address) {
    asm("" : "+r"(address));
    return address;
  }

  [[nodiscard]] QL_INLINE unsigned member() const { return index & ((1U << map->orbit_bits) - 1); }

  template <class T, int Total>
  [[nodiscard]] QL_INLINE std::size_t offset(int number) const {
    const std::size_t first = index & ~(Width - 1U);
    return ((first / block<T> * Total + number) * block<T> + first % block<T>)*sizeof(T);
  }

  template <class T, int Total, int Count>
  QL_INLINE Record<T, Count> read_part(const std::byte* records, int first) const {
    const auto* from =
        reinterpret_cast<const Lanes<T, Width>*>(opaque(records + offset<T, Total>(first)));
    Record<T, Count> values;
    QL_UNROLL
    for (int i = 0; i < Count; ++i) values[i] = from[i * (block<T> / Width)];
    return values;
  }

  template <class T, int Total, std::size_t Count>
  QL_INLINE void write_part(std::byte* records, int first, const Record<T, Count>& values,
                            [[maybe_unused]] bool streaming) const {
    auto* to = reinterpret_cast<Lanes<T, Width>*>(records + offset<T, Total>(first));
#ifdef __AVX512F__
    // Storing whole lines past the cache saves reading them first.
    if constexpr (sizeof(*to) == 64) {
      if (streaming) {
        QL_UNROLL
        for (std::size_t i = 0; i < Count; ++i)
          _mm512_stream_ps(reinterpret_cast<float*>(to + i), __m512(values[i]));
        return;
      }
    }
#endif
    QL_UNROLL
    for (std::size_t i = 0; i < Count; ++i) to[i * (block<T> / Width)] = values[i];
  }

  template <int... L>
  QL_INLINE static Order lane_numbers(std::integer_sequence<int, L...> /*lanes*/) {
    return Order{L...};
  }

  QL_INLINE static Number permuted(const Number& x, const Order& order) {
    using Words = Lanes<float, vector_words>;
#ifdef __clang__
    return Number(__builtin_shufflevector(Words(x), order));
#else
    return Number(__builtin_shuffle(Words(x), order));
#endif
  }
};

}  // namespace quarkline
