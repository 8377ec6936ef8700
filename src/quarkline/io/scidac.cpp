// ILDG and SciDAC gauge files: one binary LIME record of 3x3 links.

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/io/formats.hpp"
#include "quarkline/io/lime_field.hpp"
#include "quarkline/io/metadata_text.hpp"
#include "quarkline/io/scidac_frames.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {

void require_whole_gauge_field(const LimeField& field) {
  using namespace record_type;
  const auto refuse = [](const std::string& what) {
    throw InputError(fmt::format("this is {}, not an SU(3) gauge field", what));
  };
  if (field.has(etmc_propagator)) refuse("an ETMC propagator");
  if (field.has(etmc_source)) refuse("an ETMC source");
  if (const auto type = field.element(ildg_format, "field"); type && type != "su3gauge") {
    refuse("an ILDG field of type " + shown(*type));
  }
  if (field.element(private_record, "typesize") && !field.has(ildg_format)) {
    const auto site_bytes = static_cast<std::size_t>(field.integer(private_record, "typesize")) *
                            static_cast<std::size_t>(field.integer(private_record, "datacount"));
    const Encoding encoding{field.precision().value_or(Precision::f64)};
    const std::string_view type = field.element(private_record, "datatype").value_or("");
    // Three spinors or twelve colour vectors have as many numbers as four links.
    const bool fermion = type.ends_with("Fermion") || type.ends_with("ColorVector");
    if (fermion || site_bytes != link_site_entries() * encoding.entry_bytes()) {
      refuse("a SciDAC propagator or other field of type " + shown(type));
    }
  }
}

}  // namespace

std::optional<GaugeHeader> parse_scidac(const HeaderSource& source) {
  if (!starts_lime_record(source.start)) return {};
  const std::vector<LimeField> fields = list_lime_fields(source);
  const LimeField& field = fields.front();
  require_whole_gauge_field(field);
  if (fields.size() > 1) {
    throw InputError(fmt::format("this LIME file holds {} fields, not one", fields.size()));
  }
  return GaugeHeader{
      .format = field.data.type == record_type::ildg_data ? GaugeFormat::ildg : GaugeFormat::scidac,
      .links = field.payload(source, field.extents(source), link_site_entries(), "3x3 links"),
      .metadata = parse_notes(field.text(record_type::user_file)).metadata};
}

Frames frame_scidac(const GaugeHeader& header) {
  ScidacRecord record{
      FieldKind::colour_matrix,
      fmt::format("<usqcdInfo><version>1.0</version><plaq>{}</plaq><linktr>{}</linktr>"
                  "<info>quarkline</info></usqcdInfo>",
                  observable_text(header.plaquette), observable_text(header.link_trace))};
  if (header.format == GaugeFormat::ildg) {
    if (std::ranges::any_of(header.lfn, [](char c) { return c <= ' ' || c > '~'; })) {
      throw InputError(fmt::format("the logical file name {} is not printable ASCII without blanks",
                                   shown(header.lfn)));
    }
    record.ildg_lfn = header.lfn.empty() ? "lfn://unregistered" : header.lfn;
  }
  return scidac_frames(notes_xml({header.metadata}), {&record, 1}, {&header.links, 1});
}

}  // namespace quarkline::io
