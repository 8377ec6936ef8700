#include "quarkline/io/lime_field.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/core/error.hpp"
#include "quarkline/io/text.hpp"
#include "quarkline/lattice/geometry.hpp"

namespace quarkline::io {
namespace {

using namespace record_type;

constexpr std::array text_types{ildg_format, private_file, user_file,   private_record,
                                user_record, checksum,     grid_format, etmc_propagator,
                                etmc_source, etmc_inverter};

std::string_view required(const LimeField& field, std::string_view type, std::string_view tag) {
  if (const auto text = field.element(type, tag)) return *text;
  throw InputError(fmt::format("the file is damaged: its {} record has no <{}>", type, tag));
}

/// Numbers separated by blanks (QIO), or by tags too (Grid).
Coordinates parse_coordinates(std::string_view text, std::string_view record) {
  const std::string separators = std::string(blanks) + '<';
  std::vector<int> numbers;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    const bool tag = text.starts_with('<');
    const std::size_t end = tag ? text.find('>') : text.find_first_of(separators);
    const std::string_view token = text.substr(0, end);
    if (!tag) numbers.push_back(parse_integer(token, fmt::format("an extent in {}", record)));
    text.remove_prefix(std::min(token.size() + (tag ? 1 : 0), text.size()));
  }
  if (numbers.size() != dimensions) {
    throw InputError(fmt::format("{} gives {} extents, not four", record, numbers.size()));
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// The box that a record of type 2 covers, whose upper corner the file counts in.
std::optional<Box> hypercube(const LimeField& field, const Coordinates& extents) {
  if (field.element(private_record, "recordtype") != "2") return {};
  const auto corner = [&](std::string_view tag) {
    return parse_coordinates(required(field, private_record, tag), private_record);
  };
  Box box{corner("hyperlower"), corner("hyperupper")};
  for (int mu = 0; mu < dimensions; ++mu) {
    if (box.lower[mu] < 0 || box.lower[mu] > box.upper[mu] || box.upper[mu] >= extents[mu]) {
      throw InputError(
          fmt::format("the file is damaged: a record's sites are no box within the {} lattice",
                      to_string(extents)));
    }
    ++box.upper[mu];
  }
  return box;
}

std::optional<Checksum> stored_checksum(const LimeField& field, const HeaderSource& source) {
  if (field.has(checksum)) {
    const auto sum = [&](std::string_view tag) {
      return parse_hex(required(field, checksum, tag), tag);
    };
    return Checksum{ChecksumKind::scidac, {sum("suma"), sum("sumb")}};
  }
  // Unlike ILDG, SciDAC prescribes a checksum.
  if (!field.has(private_record) || source.options.ignore_checksum) return {};
  throw InputError(
      "the file is cut short (truncated) or damaged: a SciDAC field has no scidac-checksum record "
      "(the option `ignore_checksum` reads it all the same)");
}

}  // namespace

std::string_view LimeField::text(std::string_view type) const {
  return has(type) ? std::string_view(*texts.at(type)) : "";
}

std::optional<std::string_view> LimeField::element(std::string_view type,
                                                   std::string_view tag) const {
  return xml_element(text(type), tag);
}

int LimeField::integer(std::string_view type, std::string_view tag) const {
  return parse_integer(required(*this, type, tag), fmt::format("<{}> in {}", tag, type));
}

int LimeField::integer_or(int absent, std::string_view type, std::string_view tag) const {
  return element(type, tag) ? integer(type, tag) : absent;
}

std::optional<Precision> LimeField::precision() const {
  for (const std::string_view type : {ildg_format, private_record, etmc_propagator, etmc_source}) {
    const std::optional<std::string_view> value = element(type, "precision");
    if (!value) continue;
    if (value == "32" || value == "F") return Precision::f32;
    if (value == "64" || value == "D") return Precision::f64;
    throw InputError(fmt::format("the precision is {}, not 32, 64, F or D", shown(*value)));
  }
  return {};
}

// The checksum cannot see a swap of extents, so all records that give them must agree.
Coordinates LimeField::extents(const HeaderSource& source) const {
  std::vector<Coordinates> claims;
  for (const std::string_view type : {ildg_format, etmc_propagator, etmc_source}) {
    if (!has(type)) continue;
    claims.push_back(
        {integer(type, "lx"), integer(type, "ly"), integer(type, "lz"), integer(type, "lt")});
  }
  for (const auto& [type, tag] : {std::pair{private_file, "dims"}, {grid_format, "dimension"}}) {
    if (const auto list = element(type, tag)) claims.push_back(parse_coordinates(*list, type));
  }
  for (const Coordinates& claim : claims) {
    if (claim != claims.front()) {
      throw InputError(fmt::format("the file's records disagree on the extents: {} and {}",
                                   to_string(claims.front()), to_string(claim)));
    }
  }
  if (claims.empty() && !source.options.dims) {
    throw InputError("the file does not store its extents: give X,Y,Z,T as the option `dims`");
  }
  const Coordinates found = claims.empty() ? *source.options.dims : claims.front();
  source.require_extents(found);
  return found;
}

Payload LimeField::payload(const HeaderSource& source, const Coordinates& extents, int site_entries,
                           std::string_view what) const {
  Payload payload{.offset = data.offset,
                  .extents = extents,
                  .encoding = {precision().value_or(Precision::f64), std::endian::big},
                  .site_entries = site_entries,
                  .checksum = stored_checksum(*this, source),
                  .subset = hypercube(*this, extents)};
  const auto length = static_cast<double>(data.length);
  if (!precision() && payload.bytes() == 2 * length) payload.encoding.precision = Precision::f32;
  if (payload.bytes() != length) {
    throw InputError(fmt::format(
        "the extents or the precision do not fit the size of the data: {} has {} bytes, but needs "
        "{:.0f} for a {} lattice of {}-bit {}",
        data.type, data.length, payload.bytes(), to_string(extents), payload.encoding.bits(),
        what));
  }
  return payload;
}

std::vector<LimeField> list_lime_fields(const HeaderSource& source) {
  std::vector<LimeField> fields;
  LimeField next;  // Most records hold for all the fields that follow them.
  for (const LimeRecord& record : list_lime_records(source)) {
    if (record.type == ildg_data || record.type == scidac_data) {
      fields.push_back({record, next.texts});
      for (const auto own : {private_record, user_record, checksum}) next.texts.erase(own);
    }
    const auto* const type = std::ranges::find(text_types, record.type);
    if (type == text_types.end()) continue;
    if (*type == etmc_propagator) next.texts.erase(etmc_source);
    if (*type == etmc_source) next.texts.erase(etmc_propagator);
    LimeField& owner = *type == checksum && !fields.empty() ? fields.back() : next;
    owner.texts[*type] = std::make_shared<std::string>(read_lime_text(source, record));
  }
  if (fields.empty()) {
    throw InputError(fmt::format(
        "the file is cut short (truncated) or holds no field: its {} bytes of LIME records include "
        "no {} or {}",
        source.size, ildg_data, scidac_data));
  }
  if (next.has(private_record) && fields.back().has(private_record)) {
    throw InputError("the file is cut short (truncated): it describes a field that it lacks");
  }
  if (fields.size() == 1) fields.front().texts.merge(next.texts);
  if (fields.front().element(private_file, "volfmt").value_or("0") != "0") {
    throw InputError("this is one part of a SciDAC multi-file set; only single files are read");
  }
  return fields;
}

}  // namespace quarkline::io
