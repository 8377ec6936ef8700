#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace quarkline::io {

enum class ChecksumKind : std::uint8_t {
  nersc,   ///< The sum of all 32-bit words.
  milc,    ///< The XOR of the words, each rotated left by its index mod 29, and by it mod 31.
  scidac,  ///< The same, of each site's CRC-32.
};

/// The checksum of any set of sites. Those of disjoint sets merge in any order, so threads and
/// ranks each take their own.
struct Checksum {
  ChecksumKind kind = ChecksumKind::nersc;
  std::array<std::uint32_t, 2> words{};

  /// Sites with consecutive running numbers in the whole lattice.
  void add_sites(std::uint64_t first_site, std::span<const std::byte> bytes, std::size_t site_bytes,
                 std::endian byte_order);
  void merge(const Checksum& other);
  /// Eight hexadecimal digits for each word that the kind has.
  [[nodiscard]] std::string text() const;

  bool operator==(const Checksum&) const = default;
};

}  // namespace quarkline::io
