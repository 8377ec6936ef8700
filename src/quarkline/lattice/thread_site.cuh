#pragma once

#include <cstring>
#include <numeric>

#include "quarkline/algebra/lanes.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline {

/// The one site of a CUDA thread; see VectorSite for the meaning of each member. Records are cut
/// into chunks of up to 16 bytes, and the same chunk of 32 consecutive sites is contiguous.
template <class Real>
class ThreadSite {
 public:
  using Number = Real;
  using Integer = int;

  const SiteMap* map;
  unsigned index;
  int parity;
  int column;
  int layer;

  QL_INLINE ThreadSite(const SiteMap& site_map, unsigned site_index, int site_parity, int first,
                       int of_layer)
      : map(&site_map), index(site_index), parity(site_parity), column(first), layer(of_layer) {
    const unsigned row = quotient(index, map->divisors[0]);
    const unsigned plane = quotient(row, map->divisors[1]);
    x_[3] = quotient(plane, map->divisors[2]);
    x_[2] = plane - x_[3] * map->extents[2];
    x_[1] = row - plane * map->extents[1];
    lexicographic_ = 2 * index + ((x_[1] + x_[2] + x_[3] + parity) & 1);
    x_[0] = lexicographic_ - row * map->extents[0];
  }

  QL_INLINE int coordinate(int mu) const {
    // Indexing by a run-time mu would move the array out of registers.
    return mu == 0 ? x_[0] : mu == 1 ? x_[1] : mu == 2 ? x_[2] : x_[3];
  }

  QL_INLINE ThreadSite step(int mu, int distance) const {
    const int extent = map->extents[mu];
    const int from = coordinate(mu);
    int shift = distance * distance > 1 && extent == 2 ? distance / 3 : distance;
    if (distance > 0 && from + shift >= extent) shift -= extent;
    if (distance < 0 && from + shift < 0) shift += extent;
    ThreadSite next = *this;
    QL_UNROLL
    for (int nu = 0; nu < dimensions; ++nu) next.x_[nu] += nu == mu ? shift : 0;
    next.lexicographic_ += mu == 0 ? shift : shift * map->strides[mu];
    next.index = next.lexicographic_ / 2;
    next.parity ^= 1;
    return next;
  }

  template <class Value>
  QL_INLINE Value aligned(const Value& value) const {
    return value;
  }

  template <class T, int Count>
  QL_INLINE std::array<T, Count> read(const std::byte* records) const {
    return read_chunks<T, Count>(chunks<T, Count>(records), block);
  }

  template <class T, std::size_t Count>
  QL_INLINE void write(std::byte* records, const std::array<T, Count>& values,
                       bool streaming) const {
    write_chunks(chunks<T, Count>(records), block, values, streaming);
  }

  template <int Total, std::size_t Count>
  QL_INLINE void write_start(std::byte* records, const std::array<double, Count>& values,
                             bool streaming) const {
    write_chunks(chunks<double, Total>(records), block, values, streaming);
  }

  template <class T, int Total, int Parts>
  QL_INLINE void prefetch_next(const std::byte* /*records*/, unsigned /*part*/,
                               bool /*streaming*/ = false) const {}

  template <int Total, int Count>
  QL_INLINE std::array<std::uint32_t, Count> read_words(const std::byte* records, int first,
                                                        bool streaming) const {
    static_assert(Total % 4 == 0);
    std::uint64_t evict_first;
    std::uint64_t evict_normally;
    asm("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(evict_first));
    asm("createpolicy.fractional.L2::evict_normal.b64 %0;" : "=l"(evict_normally));
    std::array<std::uint32_t, Count> words;
    QL_UNROLL
    for (int i = 0; i < Count; ++i) {
      // Unlike __ldg, this is not volatile, so the compiler merges loads of the same chunk.
      std::array<std::uint32_t, 4> chunk;
      asm("ld.global.nc.L2::cache_hint.v4.u32 {%0, %1, %2, %3}, [%4], %5;"
          : "=r"(chunk[0]), "=r"(chunk[1]), "=r"(chunk[2]), "=r"(chunk[3])
          : "l"(chunks<std::uint32_t, Total>(records) + (first + i) / 4 * block),
            "l"(streaming ? evict_first : evict_normally));
      words[i] = chunk[(first + i) % 4];
    }
    return words;
  }

  template <int Total, std::size_t Count>
  QL_INLINE void write_words(std::byte* records, int first,
                             const std::array<std::uint32_t, Count>& words) const {
    auto* base = reinterpret_cast<std::uint32_t*>(chunks<std::uint32_t, Total>(records));
    QL_UNROLL
    for (int i = 0; i < Count; ++i) base[(first + i) / 4 * 4 * block + (first + i) % 4] = words[i];
  }

  template <class T, int Count>
  QL_INLINE static std::array<T, Count> gather(const std::byte* records, std::size_t stride,
                                               int slot, bool wanted) {
    if (!wanted) return {};
    return read_chunks<T, Count>(reinterpret_cast<const Chunk<T, Count>*>(records + slot * stride),
                                 1);
  }

  template <class T, std::size_t Count>
  QL_INLINE static void scatter(std::byte* records, std::size_t stride, int slot, bool wanted,
                                const std::array<T, Count>& values) {
    if (wanted)
      write_chunks(reinterpret_cast<Chunk<T, Count>*>(records + slot * stride), 1, values);
  }

 private:
  static constexpr unsigned block = 32;

  template <class T, std::size_t Count>
  using Chunk = std::conditional_t<Count * sizeof(T) % 16 == 0, uint4,
                                   std::conditional_t<Count * sizeof(T) % 8 == 0, uint2, unsigned>>;
  template <class T, std::size_t Count>
  static constexpr unsigned chunk_count = Count * sizeof(T) / sizeof(Chunk<T, Count>);

  template <class T, std::size_t Count>
  QL_INLINE Chunk<T, Count>* chunks(const std::byte* records) const {
    __builtin_assume(__isGlobal(records));
    return reinterpret_cast<Chunk<T, Count>*>(const_cast<std::byte*>(records)) + index +
           std::size_t{index & ~(block - 1)} * (chunk_count<T, Count> - 1);
  }

  template <class T, std::size_t Count>
  QL_INLINE static std::array<T, Count> read_chunks(const Chunk<T, Count>* from, int stride) {
    std::array<Chunk<T, Count>, chunk_count<T, Count>> loaded;
    QL_UNROLL
    for (int i = 0; i < chunk_count<T, Count>; ++i) loaded[i] = from[i * stride];
    std::array<T, Count> values;
    memcpy(&values, &loaded, sizeof(values));
    return values;
  }

  template <class T, std::size_t Count>
  QL_INLINE static void write_chunks(Chunk<T, Count>* to, int stride,
                                     const std::array<T, Count>& values, bool streaming = false) {
    std::array<Chunk<T, Count>, chunk_count<T, Count>> packed;
    memcpy(&packed, &values, sizeof(values));
    QL_UNROLL
    for (int i = 0; i < chunk_count<T, Count>; ++i) {
      if (streaming) {
        __stcs(to + i * stride, packed[i]);
      } else {
        __stwb(to + i * stride, packed[i]);
      }
    }
  }

  Coordinates x_;
  unsigned lexicographic_;
};

}  // namespace quarkline
