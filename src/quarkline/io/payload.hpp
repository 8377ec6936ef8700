#pragma once

#include <optional>

#include "quarkline/io/checksum.hpp"
#include "quarkline/io/encoding.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline::io {

enum class SiteOrder : std::uint8_t {
  lexicographic,  ///< With x fastest and t slowest.
  openqcd,        ///< Of links, and of the whole lattice: see openqcd_order.hpp.
};

/// Where and how a file stores the numbers of one field, whatever its format. They have no gaps.
struct Payload {
  std::uint64_t offset = 0;
  Coordinates extents{};
  Encoding encoding;
  int site_entries = 0;  ///< Complex numbers.
  std::optional<Checksum> checksum;
  SiteOrder order = SiteOrder::lexicographic;
  std::optional<Box> subset;  ///< The only sites that are stored; the others are zero.

  [[nodiscard]] Box box() const { return subset.value_or(Box{.upper = extents}); }
  [[nodiscard]] std::size_t site_bytes() const { return site_entries * encoding.entry_bytes(); }
  /// In floating point, because a damaged header can claim more than any integer holds.
  [[nodiscard]] double bytes() const {
    auto total = static_cast<double>(site_bytes());
    for (int mu = 0; mu < dimensions; ++mu) total *= box().upper[mu] - box().lower[mu];
    return total;
  }
};

}  // namespace quarkline::io
