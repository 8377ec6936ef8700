#include "quarkline/io/metadata_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "quarkline/core/error.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {

constexpr int notes_version = 1;
/// QIO cannot read an element of more than 32 KiB.
constexpr std::size_t max_entries_bytes = 30'000;

void require_xml_text(const std::string& text) {
  const auto is_control = [](unsigned char c) { return c < ' ' && !blanks.contains(c); };
  if (std::ranges::none_of(text, is_control) && pugi::as_utf8(pugi::as_wide(text)) == text) return;
  throw InputError(
      fmt::format("the metadata {} are not UTF-8, or hold a control character", shown(text)));
}

void require_xml_text(const Metadata& metadata) {
  for (const auto& [key, value] : metadata) {
    require_xml_text(key);
    require_xml_text(value);
  }
}

}  // namespace

std::string entries_xml(const Metadata& metadata) {
  require_xml_text(metadata);
  pugi::xml_document document;
  for (const auto& [key, value] : metadata) {
    pugi::xml_node entry = document.append_child("entry");
    entry.append_attribute("key") = key.c_str();
    entry.append_attribute("value") = value.c_str();
  }
  std::ostringstream xml;
  document.save(xml, "", pugi::format_raw | pugi::format_no_declaration);
  if (xml.view().size() > max_entries_bytes) {
    throw InputError(fmt::format("the metadata take {} bytes as XML, but at most {} fit",
                                 xml.view().size(), max_entries_bytes));
  }
  return std::move(xml).str();
}

Metadata parse_entries(std::string_view xml) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      xml.data(), xml.size(), pugi::parse_default | pugi::parse_fragment, pugi::encoding_utf8);
  if (!result) {
    throw InputError(fmt::format("the file is damaged: its metadata {} are not XML ({})",
                                 shown(xml), result.description()));
  }
  Metadata metadata;
  for (const pugi::xml_node& entry : document.children("entry")) {
    metadata.emplace(entry.attribute("key").value(), entry.attribute("value").value());
  }
  require_xml_text(metadata);
  return metadata;
}

std::string notes_xml(const Notes& notes) {
  std::string xml = fmt::format("<quarkline><revision>{}</revision>", notes_version);
  if (notes.columns) {
    xml += fmt::format("<columns>{}</columns><layers>{}</layers><sites>{}</sites>", *notes.columns,
                       notes.layers, name(notes.sites));
  }
  return xml + fmt::format("<entries>{}</entries></quarkline>", entries_xml(notes.metadata));
}

Notes parse_notes(std::string_view text) {
  const std::optional<std::string_view> xml = xml_element(text, "quarkline");
  if (!xml) return {};
  const std::string_view revision = xml_element(*xml, "revision").value_or("");
  if (parse_integer(revision, "the revision of the metadata") != notes_version) {
    throw InputError(fmt::format(
        "the file's metadata have revision {}, which needs a later release of Quarkline",
        revision));
  }
  Notes notes{parse_entries(xml_element(*xml, "entries").value_or(""))};
  if (const auto columns = xml_element(*xml, "columns")) {
    notes.columns = parse_integer(*columns, "the number of columns");
    notes.layers = parse_integer(xml_element(*xml, "layers").value_or(""), "the number of layers");
  }
  for (const Sites parity : {Sites::even, Sites::odd}) {
    if (xml_element(*xml, "sites") == name(parity)) notes.sites = parity;
  }
  return notes;
}

}  // namespace quarkline::io
