// ILDG and SciDAC gauge files: one binary LIME record, described by whichever XML records its
// writer chose to add, in any order.

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "quarkline/io/formats.hpp"
#include "quarkline/io/lime.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {

constexpr std::string_view ildg_data = "ildg-binary-data";
constexpr std::string_view scidac_data = "scidac-binary-data";
constexpr std::string_view ildg_format = "ildg-format";
constexpr std::string_view scidac_file = "scidac-private-file-xml";
constexpr std::string_view scidac_record = "scidac-private-record-xml";
constexpr std::string_view grid_format = "grid-format";
constexpr std::string_view scidac_checksum = "scidac-checksum";

class Records {
 public:
  explicit Records(const SharedFile& file) : file_(file), records_(list_lime_records(file)) {}

  [[nodiscard]] const LimeRecord* find(std::string_view type) const {
    const auto record = std::ranges::find(records_, type, &LimeRecord::type);
    return record == records_.end() ? nullptr : &*record;
  }

  /// An XML element of the first record of a type.
  [[nodiscard]] std::optional<std::string> element(std::string_view type,
                                                   std::string_view tag) const {
    const LimeRecord* const record = find(type);
    if (record == nullptr) return {};
    return std::optional<std::string>(xml_element(read_lime_text(file_, *record), tag));
  }

  [[nodiscard]] std::string required(std::string_view type, std::string_view tag) const {
    if (auto text = element(type, tag)) return *text;
    throw InputError(fmt::format("the file is damaged: its {} record has no <{}>", type, tag));
  }

  [[nodiscard]] int integer(std::string_view type, std::string_view tag) const {
    return parse_integer(required(type, tag), fmt::format("<{}> in {}", tag, type));
  }

  /// The one record that holds a field.
  [[nodiscard]] LimeRecord data() const {
    std::vector<LimeRecord> fields;
    std::ranges::copy_if(records_, std::back_inserter(fields), [](const LimeRecord& record) {
      return record.type == ildg_data || record.type == scidac_data;
    });
    if (fields.size() == 1) return fields.front();
    if (fields.empty()) {
      throw InputError(fmt::format(
          "the file is cut short (truncated) or is not a gauge file: its {} bytes of LIME records "
          "hold no {} or {}",
          file_.size(), ildg_data, scidac_data));
    }
    throw InputError(fmt::format("this LIME file holds {} fields, not one", fields.size()));
  }

 private:
  const SharedFile& file_;
  std::vector<LimeRecord> records_;
};

void require_whole_gauge_field(const Records& records) {
  const auto refuse = [](const std::string& what) {
    throw InputError(fmt::format("this is {}, not an SU(3) gauge field", what));
  };
  if (records.find("etmc-propagator-format") != nullptr) refuse("an ETMC propagator");
  if (records.find("etmc-source-format") != nullptr) refuse("an ETMC source");
  if (const auto field = records.element(ildg_format, "field"); field && field != "su3gauge") {
    refuse("an ILDG field of type " + shown(*field));
  }
  if (records.element(scidac_record, "typesize") && records.find(ildg_format) == nullptr) {
    const auto site_bytes = static_cast<std::size_t>(records.integer(scidac_record, "typesize")) *
                            static_cast<std::size_t>(records.integer(scidac_record, "datacount"));
    if (site_bytes != LinkEncoding{Precision::f32}.site_bytes() &&
        site_bytes != LinkEncoding{Precision::f64}.site_bytes()) {
      refuse("a SciDAC propagator or other field of type " +
             shown(records.element(scidac_record, "datatype").value_or("")));
    }
  }
  if (records.element(scidac_file, "volfmt").value_or("0") != "0") {
    throw InputError("this is one part of a SciDAC multi-file set; only single files are read");
  }
}

/// Numbers separated by blanks (QIO), or by tags too (Grid).
Coordinates parse_extents(std::string_view text, std::string_view record) {
  const std::string separators = std::string(blanks) + '<';
  std::vector<int> extents;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    const bool tag = text.starts_with('<');
    const std::size_t end = tag ? text.find('>') : text.find_first_of(separators);
    const std::string_view token = text.substr(0, end);
    if (!tag) extents.push_back(parse_integer(token, fmt::format("an extent in {}", record)));
    text.remove_prefix(std::min(token.size() + (tag ? 1 : 0), text.size()));
  }
  if (extents.size() != dimensions) {
    throw InputError(fmt::format("{} gives {} extents, not four", record, extents.size()));
  }
  return {extents[0], extents[1], extents[2], extents[3]};
}

/// The checksum cannot see a swap of extents, so all records that give them must agree.
std::optional<Coordinates> stored_extents(const Records& records) {
  std::vector<Coordinates> claims;
  if (records.find(ildg_format) != nullptr) {
    claims.push_back({records.integer(ildg_format, "lx"), records.integer(ildg_format, "ly"),
                      records.integer(ildg_format, "lz"), records.integer(ildg_format, "lt")});
  }
  for (const auto& [type, tag] : {std::pair{scidac_file, "dims"}, {grid_format, "dimension"}}) {
    if (const auto text = records.element(type, tag)) claims.push_back(parse_extents(*text, type));
  }
  for (const Coordinates& claim : claims) {
    if (claim != claims.front()) {
      throw InputError(fmt::format("the file's records disagree on the extents: {} and {}",
                                   to_string(claims.front()), to_string(claim)));
    }
  }
  return claims.empty() ? std::nullopt : std::optional(claims.front());
}

std::optional<Precision> stored_precision(const Records& records) {
  std::optional<std::string> text = records.element(ildg_format, "precision");
  if (!text) text = records.element(scidac_record, "precision");
  if (!text) return {};
  if (text == "32" || text == "F") return Precision::f32;
  if (text == "64" || text == "D") return Precision::f64;
  throw InputError(fmt::format("the precision is {}, not 32, 64, F or D", shown(*text)));
}

std::optional<Checksum> stored_checksum(const Records& records) {
  if (records.find(scidac_checksum) == nullptr) return {};
  const auto sum = [&](std::string_view tag) {
    return parse_hex(records.required(scidac_checksum, tag), tag);
  };
  return Checksum{ChecksumKind::scidac, {sum("suma"), sum("sumb")}};
}

}  // namespace

std::optional<GaugeHeader> parse_scidac(const HeaderSource& source) {
  if (!starts_lime_record(source.start)) return {};
  const Records records(source.file);
  require_whole_gauge_field(records);
  const LimeRecord data = records.data();

  std::optional<Coordinates> extents = stored_extents(records);
  if (!extents) extents = source.dims;
  if (!extents) throw InputError("the file does not store its extents: give them (--dims X,Y,Z,T)");
  require_positive(*extents);

  const std::optional<Precision> precision = stored_precision(records);
  GaugeHeader header{.format = data.type == ildg_data ? GaugeFormat::ildg : GaugeFormat::scidac,
                     .extents = *extents,
                     .encoding = {precision.value_or(Precision::f64), std::endian::big},
                     .data_offset = data.offset,
                     .checksum = stored_checksum(records)};
  const auto length = static_cast<double>(data.length);
  if (!precision && header.data_bytes() == 2 * length) header.encoding.precision = Precision::f32;
  if (header.data_bytes() != length) {
    throw InputError(fmt::format(
        "the extents or the precision do not fit the size of the data: {} has {} bytes, but needs "
        "{:.0f} for {}",
        data.type, data.length, header.data_bytes(), header.description()));
  }
  return header;
}

}  // namespace quarkline::io
