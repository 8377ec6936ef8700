// The NERSC archive format: lines of KEY = VALUE from BEGIN_HEADER to END_HEADER, then the links.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "quarkline/io/formats.hpp"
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

// The writer takes the first name that fits.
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

LinkEncoding encoding(const Entries& entries) {
  const std::string_view datatype = entries.at("DATATYPE");
  if (datatype != two_rows && datatype != three_rows) {
    throw InputError(fmt::format("the NERSC header's DATATYPE is {}, not {} or {}", shown(datatype),
                                 two_rows, three_rows));
  }
  const std::string_view name = entries.find("FLOATING_POINT").value_or("IEEE32BIG");
  const auto* const known = std::ranges::find(floating_points, name, &FloatingPoint::name);
  if (known == floating_points.end()) {
    throw InputError(fmt::format(
        "the NERSC header's FLOATING_POINT is {}, not IEEE32 or IEEE64 with BIG or LITTLE",
        shown(name)));
  }
  return {known->precision, known->byte_order, datatype == two_rows ? 2 : 3};
}

/// A writer that does not measure an observable leaves it at zero.
std::optional<double> observable(const Entries& entries, std::string_view key) {
  const double value = parse_real(entries.find(key).value_or("0"), key);
  return value == 0 ? std::nullopt : std::optional(value);
}

}  // namespace

std::optional<GaugeHeader> parse_nersc(const HeaderSource& source) {
  const std::string_view text = as_text(source.start);
  if (!trimmed(text).starts_with("BEGIN_HEADER")) return {};

  const Entries entries(text);
  GaugeHeader header{.format = GaugeFormat::nersc,
                     .encoding = encoding(entries),
                     .data_offset = entries.length(),
                     .plaquette = observable(entries, "PLAQUETTE"),
                     .link_trace = observable(entries, "LINK_TRACE")};
  for (int mu = 0; mu < dimensions; ++mu) {
    const std::string key = fmt::format("DIMENSION_{}", mu + 1);
    header.extents[mu] = parse_integer(entries.at(key), key);
  }
  if (const auto checksum = entries.find("CHECKSUM")) {
    header.checksum = {ChecksumKind::nersc, {parse_hex(*checksum, "CHECKSUM")}};
  }
  require_links_end_file(source.file, header);
  return header;
}

std::string nersc_header_text(const GaugeHeader& header) {
  const auto* const floating_point =
      std::ranges::find_if(floating_points, [&](const FloatingPoint& candidate) {
        return candidate.precision == header.encoding.precision &&
               candidate.byte_order == header.encoding.byte_order;
      });
  std::string text =
      fmt::format("BEGIN_HEADER\nHDR_VERSION = 1.0\nDATATYPE = {}\nSTORAGE_FORMAT = 1.0\n",
                  header.encoding.rows == 2 ? two_rows : three_rows);
  for (int mu = 0; mu < dimensions; ++mu) {
    text += fmt::format("DIMENSION_{} = {}\n", mu + 1, header.extents[mu]);
  }
  // Ten decimals: the last bits of a sum, and so the sign of a zero, depend on the rank grid.
  const auto rounded = [](double value) { return std::round(value * 1e10) / 1e10 + 0.0; };
  text +=
      fmt::format("LINK_TRACE = {:.10f}\nPLAQUETTE = {:.10f}\n",
                  rounded(header.link_trace.value_or(0)), rounded(header.plaquette.value_or(0)));
  for (int mu = 0; mu < dimensions; ++mu) text += fmt::format("BOUNDARY_{} = PERIODIC\n", mu + 1);
  return text + fmt::format(
                    "CHECKSUM = {}\nENSEMBLE_ID = quarkline\nSEQUENCE_NUMBER = 0\n"
                    "CREATOR = quarkline\nFLOATING_POINT = {}\nEND_HEADER\n",
                    header.checksum.value_or(Checksum{}).text(), floating_point->name);
}

}  // namespace quarkline::io
