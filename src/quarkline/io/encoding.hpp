#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "quarkline/algebra/complex.hpp"
#include "quarkline/core/types.hpp"

namespace quarkline::io {

using Entry = Complex<double>;

/// How a file stores a complex number: as (re, im), in f64 or f32.
struct Encoding {
  Precision precision = Precision::f64;
  std::endian byte_order = std::endian::big;

  [[nodiscard]] int bits() const { return 8 * bytes_per_real(precision); }
  [[nodiscard]] std::size_t entry_bytes() const {
    return std::size_t{2} * bytes_per_real(precision);
  }

  /// Fills `values` from consecutive sites: value i of a site is the stored entry places[i].
  void decode(const std::byte* sites, std::size_t site_bytes, std::span<const int> places,
              std::span<Entry> values) const;
  void encode(std::span<const Entry> values, std::byte* bytes) const;
};

}  // namespace quarkline::io
