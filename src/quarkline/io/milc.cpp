// MILC's binary format: a magic number whose byte order is that of the file, then the extents.

#include <fmt/core.h>

#include "quarkline/io/byte_order.hpp"
#include "quarkline/io/formats.hpp"

namespace quarkline::io {
namespace {

constexpr std::uint32_t magic = 20103;
constexpr std::size_t extents_offset = 4;
constexpr std::size_t site_order_offset = 84;
constexpr std::size_t checksum_offset = 88;
constexpr std::size_t header_bytes = 96;

// The old layout has two couplings after the extents, and no checksum.
constexpr std::uint32_t old_magic = 59354;
constexpr std::size_t old_header_bytes = 28;

}  // namespace

std::optional<GaugeHeader> parse_milc(const HeaderSource& source) {
  if (source.start.size() < sizeof magic) return {};
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const auto word = [&](std::size_t at) { return load<std::uint32_t>(&source.start[at], order); };
    const bool old = word(0) == old_magic;
    if (!old && word(0) != magic) continue;

    GaugeHeader header{.format = old ? GaugeFormat::milc_old : GaugeFormat::milc,
                       .encoding = {Precision::f32, order},
                       .data_offset = old ? old_header_bytes : header_bytes};
    require_bytes(source.file, static_cast<double>(header.data_offset), "a MILC header");
    header.extents = load_extents(&source.start[extents_offset], order);
    if (!old) {
      if (word(site_order_offset) != 0) {
        throw InputError(fmt::format(
            "the MILC header gives site order {}, as in a checkpoint or parallel dump; only the "
            "natural order 0 is read",
            word(site_order_offset)));
      }
      header.checksum = {ChecksumKind::milc, {word(checksum_offset), word(checksum_offset + 4)}};
    }
    require_links_end_file(source.file, header);
    return header;
  }
  return {};
}

}  // namespace quarkline::io
