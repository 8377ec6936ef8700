#include "quarkline/io/checksum.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include "quarkline/io/byte_order.hpp"

namespace quarkline::io {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint32_t);

template <std::endian ByteOrder>
std::uint32_t sum_of_words(std::span<const std::byte> bytes) {
  std::uint32_t sum = 0;
  // Sites have an even number of words, and one swap of 64 bits turns two.
  for (std::size_t at = 0; at < bytes.size(); at += 2 * word_bytes) {
    const auto pair = load<std::uint64_t>(&bytes[at], ByteOrder);
    sum += static_cast<std::uint32_t>(pair + (pair >> 32U));
  }
  return sum;
}

/// The XOR of the words, each rotated left by its index mod Period. Words that turn alike are
/// combined first, which takes vector instructions.
template <int Period>
std::uint32_t rotated_xor(std::uint64_t first_index, std::span<const std::byte> bytes,
                          std::endian byte_order) {
  constexpr std::size_t block = 4 * Period * word_bytes;
  std::array<std::byte, block> folded{};
  for (; bytes.size() >= block; bytes = bytes.subspan(block)) {
    for (std::size_t i = 0; i < block; ++i) folded[i] ^= bytes[i];
  }
  for (std::size_t i = 0; i < bytes.size(); ++i) folded[i] ^= bytes[i];

  std::uint32_t sum = 0;
  int turn = static_cast<int>(first_index % Period);
  for (std::size_t at = 0; at < block; at += word_bytes) {
    sum ^= std::rotl(load<std::uint32_t>(&folded[at], byte_order), turn);
    if (++turn == Period) turn = 0;
  }
  return sum;
}

}  // namespace

void Checksum::add_sites(std::uint64_t first_site, std::span<const std::byte> bytes,
                         std::size_t site_bytes, std::endian byte_order) {
  switch (kind) {
    case ChecksumKind::nersc:
      words[0] += byte_order == std::endian::big ? sum_of_words<std::endian::big>(bytes)
                                                 : sum_of_words<std::endian::little>(bytes);
      break;
    case ChecksumKind::milc:
      words[0] ^= rotated_xor<29>(first_site * (site_bytes / word_bytes), bytes, byte_order);
      words[1] ^= rotated_xor<31>(first_site * (site_bytes / word_bytes), bytes, byte_order);
      break;
    case ChecksumKind::scidac:
      for (std::uint64_t site = first_site; !bytes.empty(); ++site) {
        const std::uint32_t crc = libdeflate_crc32(0, bytes.data(), site_bytes);
        words[0] ^= std::rotl(crc, static_cast<int>(site % 29));
        words[1] ^= std::rotl(crc, static_cast<int>(site % 31));
        bytes = bytes.subspan(site_bytes);
      }
      break;
  }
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
