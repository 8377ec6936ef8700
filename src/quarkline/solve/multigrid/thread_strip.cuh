#pragma once

#include <array>

#include "quarkline/algebra/storage.hpp"
#include "quarkline/device/cuda/launch.cuh"

namespace quarkline {

/// The Strip of a CUDA thread. It starts at a multiple of its size, so nvcc can use wide loads.
template <int Size>
struct alignas(Size * sizeof(Complex<float>)) ThreadStrip {
  static constexpr int size = Size;
  static constexpr int team = cuda::warp_size;
  struct alignas(Size * sizeof(std::uint32_t)) Halves {
    std::array<std::uint32_t, size> entries;

    [[nodiscard]] QL_INLINE Complex<float> entry(int i) const {
      return {from_half(HalfBits(entries[i])), from_half(HalfBits(entries[i] >> 16))};
    }
  };
  template <bool Packed>
  using Stored = std::conditional_t<Packed, Halves, ThreadStrip>;
  std::array<float, std::size_t{2} * size> parts;

  QL_INLINE static void wait_for_team() { __syncwarp(); }

  QL_INLINE static ThreadStrip from(const auto& part) {
    ThreadStrip strip;
    QL_UNROLL
    for (int l = 0; l < 2 * size; ++l) strip.parts[l] = part(l);
    return strip;
  }
  [[nodiscard]] QL_INLINE Complex<float> entry(int i) const {
    return {parts[2 * i], parts[2 * i + 1]};
  }

  QL_INLINE static ThreadStrip at(const Complex<float>* place) {
    return *reinterpret_cast<const ThreadStrip*>(place);
  }
  QL_INLINE void put(Complex<float>* to) const { *reinterpret_cast<ThreadStrip*>(to) = *this; }

  template <bool Packed>
  QL_INLINE static const Stored<Packed>* stored(const Complex<float>* column, unsigned row) {
    return reinterpret_cast<const Stored<Packed>*>(column) + row / size;
  }
  QL_INLINE void pack(Complex<float>* to) const {
    Halves halves{};
    QL_UNROLL
    for (int l = 0; l < 2 * size; ++l)
      halves.entries[l / 2] |= std::uint32_t{to_half(parts[l])} << l % 2 * 16;
    *reinterpret_cast<Halves*>(to) = halves;
  }

  QL_INLINE friend ThreadStrip operator+(const ThreadStrip& a, const ThreadStrip& b) {
    return from([&](int l) { return a.parts[l] + b.parts[l]; });
  }
  QL_INLINE friend ThreadStrip operator*(float a, const ThreadStrip& b) {
    return from([&](int l) { return a * b.parts[l]; });
  }
  [[nodiscard]] QL_INLINE ThreadStrip times_parts(const ThreadStrip& b) const {
    return from([&](int l) { return parts[l] * b.parts[l]; });
  }
  [[nodiscard]] QL_INLINE ThreadStrip turned() const {
    return from([&](int l) { return l % 2 == 0 ? -parts[l ^ 1] : parts[l ^ 1]; });
  }
};

}  // namespace quarkline
