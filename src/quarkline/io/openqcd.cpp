// openQCD's format: the extents t, x, y, z, the mean of Re tr P, and the links, all little-endian.

#include <algorithm>

#include "quarkline/io/byte_order.hpp"
#include "quarkline/io/formats.hpp"

namespace quarkline::io {

std::optional<GaugeHeader> parse_openqcd(const HeaderSource& source) {
  constexpr std::endian order = std::endian::little;
  constexpr std::size_t header_bytes = sizeof(Coordinates) + sizeof(double);
  if (source.start.size() < sizeof(Coordinates)) return {};
  Coordinates extents = load_extents(source.start, order);
  // There is no magic number, but hardly another file starts with four such integers.
  if (std::ranges::any_of(extents, [](int n) { return n < 2 || n > max_extent; })) return {};
  std::ranges::rotate(extents, extents.begin() + 1);

  source.require_bytes(header_bytes, "an openQCD header");
  GaugeHeader header{.format = GaugeFormat::openqcd,
                     .links = {.offset = header_bytes,
                               .extents = extents,
                               .encoding = {Precision::f64, order},
                               .site_entries = link_site_entries(),
                               .order = SiteOrder::openqcd},
                     .plaquette = load<double>(source.start, sizeof(Coordinates), order) / 3};
  require_links_end_file(source, header);
  return header;
}

Frames frame_openqcd(const GaugeHeader& header) {
  const std::endian order = header.links.encoding.byte_order;
  const auto [x, y, z, t] = header.links.extents;
  std::string bytes;
  for (const std::int32_t extent : {t, x, y, z}) bytes += bytes_of(extent, order);
  // Not rounded, because Grid compares it with its own to 2e-15.
  return {bytes + bytes_of(3 * header.plaquette.value_or(0), order), ""};
}

}  // namespace quarkline::io
