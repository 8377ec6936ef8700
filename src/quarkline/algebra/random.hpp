#pragma once

#include <Random123/philox.h>

#include <cmath>
#include <cstdint>
#include <numbers>

#include "quarkline/algebra/tensor.hpp"

namespace quarkline {

/// Keeps the streams of different algorithms apart, even under one seed.
enum class RandomUse : std::uint8_t { noise, heatbath, source };

/// The random numbers of one site, from the Philox counter generator. They depend on nothing but
/// the arguments, so neither on the layout nor on the rank grid.
class RandomStream {
 public:
  /// `round` is a column or a sweep, and `part` tells apart up to 256 streams within it.
  QL_INLINE RandomStream(std::uint64_t seed, std::uint64_t global_site, RandomUse use,
                         std::uint32_t round, std::uint32_t part = 0)
      : key_{{low(seed), low(seed >> 32)}},
        counter_{{low(global_site), low(global_site >> 32), round,
                  static_cast<std::uint32_t>(use) << 28 | part << 20}} {}

  /// Four numbers, uniform in (0, 1). A single can round up to 1.
  template <class Real = double>
  QL_INLINE std::array<Real, 4> uniform() {
    const philox4x32_ctr_t bits = philox4x32(counter_, key_);
    ++counter_.v[3];
    const auto number = [&](int i) { return (bits.v[i] + Real{0.5}) * Real{0x1p-32}; };
    return {number(0), number(1), number(2), number(3)};
  }

  /// Two complex numbers whose parts have unit variance, by the Box-Muller method.
  QL_INLINE std::array<Complex<double>, 2> gaussian() {
    const auto u = uniform();
    return {std::sqrt(-2 * std::log(u[0])) * phase(u[1]),
            std::sqrt(-2 * std::log(u[2])) * phase(u[3])};
  }

  /// exp(2 pi i turns)
  QL_INLINE static Complex<double> phase(double turns) {
    const double angle = 2 * std::numbers::pi * turns;
    return {std::cos(angle), std::sin(angle)};
  }

 private:
  QL_INLINE static std::uint32_t low(std::uint64_t x) { return static_cast<std::uint32_t>(x); }

  philox4x32_key_t key_;
  philox4x32_ctr_t counter_;
};

}  // namespace quarkline
