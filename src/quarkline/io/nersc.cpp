// The NERSC archive format: lines of KEY = VALUE from BEGIN_HEADER to END_HEADER, then the links.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "quarkline/io/formats.hpp"
#include "quarkline/io/metadata_text.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {

constexpr std::string_view two_rows = "4D_SU3_GAUGE";
constexpr std::string_view three_rows = "4D_SU3_GAUGE_3x3";

struct FloatingPoint {
  std::string_view name;
  Precision precision;
  std::endian byte_order;
};

constexpr std::array<FloatingPoint, 6> floating_points{{
    {"IEEE64BIG", Precision::f64, std::endian::big},
    {"IEEE32BIG", Precision::f32, std::endian::big},
    {"IEEE64LITTLE", Precision::f64, std::endian::little},
    {"IEEE32LITTLE", Precision::f32, std::endian::little},
    {"IEEE64", Precision::f64, std::endian::big},
    {"IEEE32", Precision::f32, std::endian::big},
}};

/// The header's keys and values. An empty value counts as absent.
class Entries {
 public:
  explicit Entries(std::string_view text) {
    while (true) {
      const std::size_t end = text.find('\n', length_);
      if (end == std::string_view::npos) {
        throw InputError(fmt::format(
            "the file is cut short (truncated) or damaged: its NERSC header has no END_HEADER line "
            "in {} bytes",
            text.size()));
      }
      const std::string_view line = trimmed(text.substr(length_, end - length_));
      length_ = end + 1;
      if (line == "END_HEADER") return;
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos || equals + 1 == line.size()) continue;
      values_.emplace(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1)));
    }
  }

  [[nodiscard]] std::size_t length() const { return length_; }

  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const {
    const auto [first, last] = values_.equal_range(key);
    if (first == last) return {};
    if (std::any_of(first, last, [&value = *first](const auto& other) { return other != value; })) {
      throw InputError(fmt::format("the NERSC header gives {} twice, with different values", key));
    }
    return first->second;
  }

  [[nodiscard]] std::string_view at(std::string_view key) const {
    if (const auto value = find(key)) return *value;
    throw InputError(fmt::format("the NERSC header has no {}", key));
  }

 private:
  std::multimap<std::string_view, std::string_view> values_;
  std::size_t length_ = 0;
};

int stored_rows(const Entries& entries) {
  const std::string_view datatype = entries.at("DATATYPE");
  if (datatype != two_rows && datatype != three_rows) {
    throw InputError(fmt::format("the NERSC header's DATATYPE is {}, not {} or {}", shown(datatype),
                                 two_rows, three_rows));
  }
  return datatype == two_rows ? 2 : 3;
}

Encoding stored_encoding(const Entries& entries) {
  const std::string_view name = entries.find("FLOATING_POINT").value_or("IEEE32BIG");
  const auto* const known = std::ranges::find(floating_points, name, &FloatingPoint::name);
  if (known == floating_points.end()) {
    throw InputError(fmt::format(
        "the NERSC header's FLOATING_POINT is {}, not IEEE32 or IEEE64 with BIG or LITTLE",
        shown(name)));
  }
  return {known->precision, known->byte_order};
}

/// A writer that does not measure an observable leaves it at zero.
std::optional<double> observable(const Entries& entries, std::string_view key) {
  const double value = parse_real(entries.find(key).value_or("0"), key);
  return value == 0 ? std::nullopt : std::optional(value);
}

std::string metadata_key(int number) { return fmt::format("QUARKLINE_ENTRY_{}", number); }

Metadata stored_metadata(const Entries& entries) {
  std::string xml;
  for (int number = 1; const auto entry = entries.find(metadata_key(number)); ++number) {
    xml += *entry;
  }
  return parse_entries(xml);
}

std::string metadata_lines(const Metadata& metadata) {
  // MILC reads up to 512 lines of 1024 bytes.
  constexpr std::size_t max_lines = 400;
  constexpr std::size_t max_line_bytes = 1000;
  constexpr std::string_view end_mark = "END_HEADER";
  entries_xml(metadata);  // For its limit on the whole.
  std::string lines;
  for (int number = 0; const auto& entry : metadata) {
    std::string xml = entries_xml({entry});
    // Grid takes these letters for the end of the header wherever they stand.
    for (auto at = xml.find(end_mark); at != std::string::npos; at = xml.find(end_mark, at)) {
      xml.replace(at, end_mark.size(), "END&#95;HEADER");
    }
    const std::string line = fmt::format("{} = {}\n", metadata_key(++number), xml);
    if (line.size() > max_line_bytes || metadata.size() > max_lines) {
      throw InputError(fmt::format(
          "the metadata {} do not fit a NERSC header, which holds {} entries of {} bytes as XML",
          shown(entry.first), max_lines, max_line_bytes));
    }
    lines += line;
  }
  return lines;
}

}  // namespace

std::optional<GaugeHeader> parse_nersc(const HeaderSource& source) {
  if (!trimmed(source.start).starts_with("BEGIN_HEADER")) return {};

  const Entries entries(source.start);
  GaugeHeader header{.format = GaugeFormat::nersc,
                     .links = {.offset = entries.length(),
                               .encoding = stored_encoding(entries),
                               .site_entries = link_site_entries(stored_rows(entries))},
                     .plaquette = observable(entries, "PLAQUETTE"),
                     .link_trace = observable(entries, "LINK_TRACE"),
                     .metadata = stored_metadata(entries)};
  for (int mu = 0; mu < dimensions; ++mu) {
    const std::string key = fmt::format("DIMENSION_{}", mu + 1);
    header.links.extents[mu] = parse_integer(entries.at(key), key);
  }
  if (const auto sum = entries.find("CHECKSUM")) {
    header.links.checksum = {ChecksumKind::nersc, {parse_hex(*sum, "CHECKSUM")}};
  }
  require_links_end_file(source, header);
  return header;
}

Frames frame_nersc(const GaugeHeader& header) {
  const Payload& links = header.links;
  std::string text =
      fmt::format("BEGIN_HEADER\nHDR_VERSION = 1.0\nDATATYPE = {}\nSTORAGE_FORMAT = 1.0\n",
                  header.rows() == 2 ? two_rows : three_rows);
  for (int mu = 0; mu < dimensions; ++mu) {
    text += fmt::format("DIMENSION_{} = {}\n", mu + 1, links.extents[mu]);
  }
  text += fmt::format("LINK_TRACE = {}\nPLAQUETTE = {}\n", observable_text(header.link_trace),
                      observable_text(header.plaquette));
  for (int mu = 0; mu < dimensions; ++mu) text += fmt::format("BOUNDARY_{} = PERIODIC\n", mu + 1);
  text += fmt::format(
      "CHECKSUM = {}\nENSEMBLE_ID = quarkline\nSEQUENCE_NUMBER = 0\nCREATOR = quarkline\n"
      "{}FLOATING_POINT = IEEE{}BIG\nEND_HEADER\n",
      links.checksum->text(), metadata_lines(header.metadata), links.encoding.bits());
  return {text, ""};
}

}  // namespace quarkline::io
