// MILC's binary format: a magic number whose byte order is that of the file, then the extents.

#include <fmt/core.h>

#include "quarkline/io/byte_order.hpp"
#include "quarkline/io/formats.hpp"

namespace quarkline::io {
namespace {
namespace milc {

constexpr std::uint32_t magic = 20103;
constexpr std::size_t extents_offset = 4;
constexpr std::size_t site_order_offset = 84;
constexpr std::size_t checksum_offset = 88;
constexpr std::size_t header_bytes = 96;

// The old layout has two couplings after the extents, and no checksum.
constexpr std::uint32_t old_magic = 59354;
constexpr std::size_t old_header_bytes = 28;

}  // namespace milc
}  // namespace

std::optional<GaugeHeader> parse_milc(const HeaderSource& source) {
  if (source.start.size() < sizeof milc::magic) return {};
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const auto word = [&](std::size_t at) { return load<std::uint32_t>(source.start, at, order); };
    const bool old = word(0) == milc::old_magic;
    if (!old && word(0) != milc::magic) continue;

    Payload links{.offset = old ? milc::old_header_bytes : milc::header_bytes,
                  .encoding = {Precision::f32, order},
                  .site_entries = link_site_entries()};
    source.require_bytes(static_cast<double>(links.offset), "a MILC header");
    links.extents = load_extents(source.start.substr(milc::extents_offset), order);
    if (!old) {
      if (word(milc::site_order_offset) != 0) {
        throw InputError(fmt::format(
            "the MILC header gives site order {}, as in a checkpoint or parallel dump; only the "
            "natural order 0 is read",
            word(milc::site_order_offset)));
      }
      links.checksum = {ChecksumKind::milc,
                        {word(milc::checksum_offset), word(milc::checksum_offset + 4)}};
    }
    GaugeHeader header{old ? GaugeFormat::milc_old : GaugeFormat::milc, links};
    require_links_end_file(source, header);
    return header;
  }
  return {};
}

Frames frame_milc(const GaugeHeader& header) {
  const std::endian order = header.links.encoding.byte_order;
  std::string bytes = bytes_of(milc::magic, order);
  for (const std::int32_t extent : header.links.extents) bytes += bytes_of(extent, order);
  bytes += "quarkline";  // In place of a time stamp. The natural site order is 0.
  bytes.resize(milc::checksum_offset);
  for (const std::uint32_t word : header.links.checksum->words) bytes += bytes_of(word, order);
  return {bytes, ""};
}

}  // namespace quarkline::io
