#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "quarkline/comm/shared_file.hpp"
#include "quarkline/io/checksum.hpp"
#include "quarkline/io/gauge_file.hpp"
#include "quarkline/io/link_codec.hpp"

namespace quarkline::io {

/// What a file says about its links, whatever its format. They are stored without gaps: sites with
/// x fastest and t slowest, and at each site the directions x, y, z, t.
struct GaugeHeader {
  GaugeFormat format = GaugeFormat::nersc;
  Coordinates extents{};
  LinkEncoding encoding;
  std::uint64_t data_offset = 0;
  std::optional<Checksum> checksum;
  std::optional<double> plaquette;
  std::optional<double> link_trace;

  /// In floating point, because a damaged header can claim more than any integer holds.
  [[nodiscard]] double data_bytes() const;
  /// Such as "a 4x4x4x8 lattice of 32-bit 3x3 links".
  [[nodiscard]] std::string description() const;
};

/// What the parser of each format is given. It returns nothing if the file is in another format.
struct HeaderSource {
  const SharedFile& file;
  std::span<const std::byte> start;  ///< The first 64 KiB, or all of a shorter file.
  std::optional<Coordinates> dims;   ///< From the user.
};

/// Recognises the format, and checks that the file holds just what its header claims.
GaugeHeader read_header(const SharedFile& file, const std::optional<Coordinates>& dims);

/// Four 32-bit integers.
Coordinates load_extents(const std::byte* bytes, std::endian byte_order);
void require_positive(const Coordinates& extents);
/// Throws InputError if the file is too short for `what`, which would end at byte `end`.
void require_bytes(const SharedFile& file, double end, std::string_view what);
/// For the formats in which nothing follows the links.
void require_links_end_file(const SharedFile& file, const GaugeHeader& header);

}  // namespace quarkline::io
