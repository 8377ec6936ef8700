#include "quarkline/io/gauge_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "quarkline/io/byte_order.hpp"
#include "quarkline/io/formats.hpp"

namespace quarkline::io {

double GaugeHeader::data_bytes() const {
  auto bytes = static_cast<double>(encoding.site_bytes());
  for (const int extent : extents) bytes *= extent;
  return bytes;
}

std::string GaugeHeader::description() const {
  return fmt::format("a {} lattice of {}-bit {}x3 links", to_string(extents), encoding.bits(),
                     encoding.rows);
}

GaugeHeader read_header(const SharedFile& file, const std::optional<Coordinates>& dims) {
  constexpr std::uint64_t start_bytes = 1 << 16;
  std::vector<std::byte> start(std::min(file.size(), start_bytes));
  file.read(0, start);
  const HeaderSource source{file, start, dims};

  for (const auto parse : {parse_nersc, parse_scidac, parse_milc}) {
    const std::optional<GaugeHeader> header = parse(source);
    if (!header) continue;
    if (dims && *dims != header->extents) {
      throw InputError(fmt::format("the extents given (--dims) are {}, but the file says {}",
                                   to_string(*dims), to_string(header->extents)));
    }
    return *header;
  }
  throw InputError(fmt::format("{}; the gauge formats read are MILC, NERSC, ILDG and SciDAC",
                               describe_foreign(source)));
}

Coordinates load_extents(const std::byte* bytes, std::endian byte_order) {
  Coordinates extents{};
  for (int& extent : extents) {
    extent = load<std::int32_t>(bytes, byte_order);
    bytes += sizeof(std::int32_t);
  }
  return extents;
}

void require_positive(const Coordinates& extents) {
  if (std::ranges::min(extents) > 0) return;
  throw InputError(fmt::format("the extents {} are not all positive", to_string(extents)));
}

void require_bytes(const SharedFile& file, double end, std::string_view what) {
  if (end <= static_cast<double>(file.size())) return;
  throw InputError(fmt::format(
      "the file is cut short (truncated), or its header is wrong: it has {} bytes, but needs "
      "{:.0f} for {}",
      file.size(), end, what));
}

void require_links_end_file(const SharedFile& file, const GaugeHeader& header) {
  require_positive(header.extents);
  const double end = static_cast<double>(header.data_offset) + header.data_bytes();
  require_bytes(file, end, header.description());
  if (end < static_cast<double>(file.size())) {
    throw InputError(fmt::format(
        "the file is longer than its header says: it has {} bytes, but needs only {:.0f} for {}",
        file.size(), end, header.description()));
  }
}

}  // namespace quarkline::io
