#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "quarkline/algebra/matrix.hpp"
#include "quarkline/core/types.hpp"

namespace quarkline::io {

using Link = Matrix<double>;

/// How a file stores a link: row by row, with each entry as (re, im).
struct LinkEncoding {
  Precision precision = Precision::f64;
  std::endian byte_order = std::endian::big;
  int rows = 3;  ///< With 2, the third is the conjugate of their cross product.

  [[nodiscard]] int bits() const { return precision == Precision::f64 ? 64 : 32; }
  [[nodiscard]] std::size_t site_bytes() const {
    return static_cast<std::size_t>(dimensions * rows * 3 * 2 * bits() / 8);
  }
};

/// Both spans hold the same whole number of links.
void decode_links(const LinkEncoding& encoding, std::span<const std::byte> bytes,
                  std::span<Link> links);
void encode_links(const LinkEncoding& encoding, std::span<const Link> links,
                  std::span<std::byte> bytes);

}  // namespace quarkline::io
