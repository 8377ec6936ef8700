#include "quarkline/io/checksum.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "quarkline/io/byte_order.hpp"

namespace quarkline::io {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint32_t);

/// The pair of sums that MILC and SciDAC share, over values with consecutive indices.
struct RotatedSums {
  explicit RotatedSums(std::uint64_t index)
      : turn29(static_cast<int>(index % 29)), turn31(static_cast<int>(index % 31)) {}

  void add(std::uint32_t value) {
    sums[0] ^= std::rotl(value, turn29);
    sums[1] ^= std::rotl(value, turn31);
    if (++turn29 == 29) turn29 = 0;
    if (++turn31 == 31) turn31 = 0;
  }

  int turn29;
  int turn31;
  std::array<std::uint32_t, 2> sums{};
};

std::array<std::uint32_t, 2> site_words(ChecksumKind kind, std::uint64_t site,
                                        std::span<const std::byte> bytes, std::endian byte_order) {
  const std::size_t count = bytes.size() / word_bytes;
  const auto word = [&](std::size_t i) {
    return load<std::uint32_t>(&bytes[i * word_bytes], byte_order);
  };
  if (kind == ChecksumKind::nersc) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += word(i);
    return {sum, 0};
  }
  if (kind == ChecksumKind::milc) {
    RotatedSums rotated(site * count);
    for (std::size_t i = 0; i < count; ++i) rotated.add(word(i));
    return rotated.sums;
  }
  RotatedSums rotated(site);
  rotated.add(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
  return rotated.sums;
}

}  // namespace

void Checksum::add_site(std::uint64_t site, std::span<const std::byte> bytes,
                        std::endian byte_order) {
  merge({kind, site_words(kind, site, bytes, byte_order)});
}

void Checksum::merge(const Checksum& other) {
  if (kind == ChecksumKind::nersc) {
    words[0] += other.words[0];
  } else {
    words[0] ^= other.words[0];
    words[1] ^= other.words[1];
  }
}

std::string Checksum::text() const {
  if (kind == ChecksumKind::nersc) return fmt::format("{:08x}", words[0]);
  return fmt::format("{:08x} {:08x}", words[0], words[1]);
}

}  // namespace quarkline::io
