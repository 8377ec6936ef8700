#include "quarkline/io/gauge_header.hpp"

#include <fmt/core.h>

#include <cmath>

#include "quarkline/io/byte_order.hpp"
#include "quarkline/io/formats.hpp"

namespace quarkline::io {

std::string GaugeHeader::description() const {
  return fmt::format("a {} lattice of {}-bit {}x3 links", to_string(links.extents),
                     links.encoding.bits(), rows());
}

GaugeHeader read_gauge_header(const HeaderSource& source) {
  // openQCD comes last, as it has no magic number.
  for (const auto parser : {parse_nersc, parse_scidac, parse_milc, parse_openqcd}) {
    if (std::optional<GaugeHeader> header = parser(source)) return std::move(*header);
  }
  throw InputError(
      fmt::format("{}; the gauge formats read are NERSC, ILDG, SciDAC, MILC and openQCD",
                  describe_foreign(source)));
}

Coordinates load_extents(std::string_view bytes, std::endian byte_order) {
  Coordinates extents{};
  for (int mu = 0; mu < dimensions; ++mu) {
    extents[mu] = load<std::int32_t>(bytes, mu * sizeof(std::int32_t), byte_order);
  }
  return extents;
}

void require_links_end_file(const HeaderSource& source, const GaugeHeader& header) {
  source.require_extents(header.links.extents);
  const double end = static_cast<double>(header.links.offset) + header.links.bytes();
  source.require_bytes(end, header.description());
  if (end < static_cast<double>(source.size)) {
    throw InputError(fmt::format(
        "the file is longer than its header says: it has {} bytes, but needs only {:.0f} for {}",
        source.size, end, header.description()));
  }
}

std::string observable_text(const std::optional<double>& value) {
  return fmt::format("{:.10f}", std::round(value.value_or(0) * 1e10) / 1e10 + 0.0);
}

}  // namespace quarkline::io
