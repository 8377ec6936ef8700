#pragma once

#include <array>

#include "quarkline/algebra/storage.hpp"
#include "quarkline/solve/multigrid/matrix_view.hpp"

namespace quarkline {

/// The Strip of a CUDA thread, which is one 16-byte load when it is packed.
struct ThreadStrip {
  static constexpr int size = 4;
  static constexpr bool in_thread = true;
  struct alignas(16) Halves {
    std::array<std::uint32_t, size> entries;
  };
  std::array<float, std::size_t{2} * size> parts;

  QL_INLINE static ThreadStrip from(const auto& part) {
    ThreadStrip strip;
    QL_UNROLL
    for (int l = 0; l < 2 * size; ++l) strip.parts[l] = part(l);
    return strip;
  }

  QL_INLINE static ThreadStrip at(const Complex<float>* place) {
    const auto run = EntryRun<size>::at(place);
    return from([&](int l) { return l % 2 == 0 ? run.entries[l / 2].re : run.entries[l / 2].im; });
  }
  QL_INLINE void put(Complex<float>* to) const {
    EntryRun<size> run;
    QL_UNROLL
    for (int i = 0; i < size; ++i) run.entries[i] = {parts[2 * i], parts[2 * i + 1]};
    *reinterpret_cast<EntryRun<size>*>(to) = run;
  }

  QL_INLINE static ThreadStrip unpacked(const Complex<float>* place) {
    const Halves halves = *reinterpret_cast<const Halves*>(place);
    return from([&](int l) { return from_half(HalfBits(halves.entries[l / 2] >> l % 2 * 16)); });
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
