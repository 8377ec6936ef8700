#pragma once

#include <string>

#include "quarkline/io/gauge_file.hpp"
#include "quarkline/io/input_file.hpp"
#include "quarkline/io/payload.hpp"

namespace quarkline::io {

/// Of four links. With two rows, the third is the conjugate of their cross product.
constexpr int link_site_entries(int rows = 3) { return dimensions * rows * 3; }

/// What a file says about its links, whatever its format.
struct GaugeHeader {
  GaugeFormat format = GaugeFormat::nersc;
  Payload links;
  std::optional<double> plaquette;
  std::optional<double> link_trace;
  Metadata metadata;
  std::string lfn;  ///< Only for writing.

  [[nodiscard]] int rows() const { return links.site_entries / link_site_entries(1); }
  /// Such as "a 4x4x4x8 lattice of 32-bit 3x3 links".
  [[nodiscard]] std::string description() const;
};

/// Recognises the format, and checks that the file holds just what its header claims.
GaugeHeader read_gauge_header(const HeaderSource& source);

/// Four 32-bit integers.
Coordinates load_extents(std::string_view bytes, std::endian byte_order);
/// For the formats in which nothing follows the links.
void require_links_end_file(const HeaderSource& source, const GaugeHeader& header);
/// With ten decimals: the last bits of a sum, and so the sign of a zero, depend on the rank grid.
std::string observable_text(const std::optional<double>& value);

}  // namespace quarkline::io
