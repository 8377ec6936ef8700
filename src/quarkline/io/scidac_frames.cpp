#include "quarkline/io/scidac_frames.hpp"

#include <fmt/format.h>

#include <utility>

#include "quarkline/io/lime_field.hpp"

namespace quarkline::io {
namespace {

std::string xml_record(std::string_view type, std::string_view xml,
                       InMessage place = InMessage::within) {
  return lime_text_record(type, fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>{})", xml),
                          place);
}

std::string coverage_xml(const Payload& payload) {
  if (!payload.subset) return "<recordtype>0</recordtype>";
  Coordinates last = payload.subset->upper;
  for (int& x : last) --x;
  return fmt::format(
      "<recordtype>2</recordtype><spacetime>4</spacetime><hyperlower>{} </hyperlower>"
      "<hyperupper>{} </hyperupper>",
      fmt::join(payload.subset->lower, " "), fmt::join(last, " "));
}

std::string private_record_xml(FieldKind kind, const Payload& payload) {
  constexpr std::array types{"ColorVector", "DiracFermion", "ColorMatrix"};
  // QIO insists on a date. A fixed one makes equal fields give equal files.
  return fmt::format(
      "<scidacRecord><version>1.1</version><date>Thu Jan  1 00:00:00 1970 UTC</date>{0}"
      "<datatype>USQCD_{1}3_{2}</datatype><precision>{1}</precision><colors>3</colors>{3}"
      "<typesize>{4}</typesize><datacount>{5}</datacount></scidacRecord>",
      coverage_xml(payload), payload.encoding.precision == Precision::f64 ? 'D' : 'F',
      types.at(std::to_underlying(kind)), kind == FieldKind::spinor ? "<spins>4</spins>" : "",
      components(kind) * payload.encoding.entry_bytes(), payload.site_entries / components(kind));
}

std::string ildg_format_xml(const Payload& payload) {
  const auto [x, y, z, t] = payload.extents;
  return fmt::format(
      R"(<ildgFormat xmlns="http://www.lqcd.org/ildg" )"
      R"(xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" )"
      R"(xsi:schemaLocation="http://www.lqcd.org/ildg http://www.lqcd.org/ildg/filefmt.xsd">)"
      "<version>1.0</version><field>su3gauge</field><precision>{}</precision>"
      "<lx>{}</lx><ly>{}</ly><lz>{}</lz><lt>{}</lt></ildgFormat>",
      payload.encoding.bits(), x, y, z, t);
}

std::string records_before(const ScidacRecord& record, const Payload& payload) {
  const auto length = static_cast<std::uint64_t>(payload.bytes());
  const std::string common =
      xml_record(record_type::private_record, private_record_xml(record.kind, payload),
                 InMessage::first) +
      xml_record(record_type::user_record, record.user_xml);
  if (!record.ildg_lfn) return common + lime_header(record_type::scidac_data, length);
  return common + xml_record(record_type::ildg_format, ildg_format_xml(payload)) +
         lime_text_record(record_type::ildg_lfn, *record.ildg_lfn) +
         lime_header(record_type::ildg_data, length);
}

std::string checksum_record(const Checksum& sums) {
  return xml_record(record_type::checksum,
                    fmt::format("<scidacChecksum><version>1.0</version><suma>{:08x}</suma>"
                                "<sumb>{:08x}</sumb></scidacChecksum>",
                                sums.words[0], sums.words[1]),
                    InMessage::last);
}

}  // namespace

Frames scidac_frames(std::string_view user_file_xml, std::span<const ScidacRecord> records,
                     std::span<const Payload> payloads) {
  const std::string layout = fmt::format(
      "<scidacFile><version>1.1</version><spacetime>4</spacetime><dims>{} </dims>"
      "<volfmt>0</volfmt></scidacFile>",
      fmt::join(payloads.front().extents, " "));
  Frames frames{xml_record(record_type::private_file, layout, InMessage::first) +
                xml_record(record_type::user_file, user_file_xml, InMessage::last)};
  for (std::size_t i = 0; i < records.size(); ++i) {
    frames.back() += records_before(records[i], payloads[i]);
    frames.push_back(checksum_record(*payloads[i].checksum));
  }
  return frames;
}

}  // namespace quarkline::io
