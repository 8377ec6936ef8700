// Files that users may mistake for a gauge file that can be read.

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/io/formats.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {

struct Signature {
  std::string_view start;
  std::string_view kind;
};

constexpr std::array<Signature, 10> signatures{{
    {"4dbq", "a propagator or other field in Fermilab's format"},
    {"qbd4", "a propagator or other field in Fermilab's format"},
    {"magic_number", "the .info text that accompanies a MILC file, not that file"},
    {"version https://git-lfs", "a Git LFS pointer, not the file that it stands for"},
    {"\x1f\x8b", "compressed with gzip, and must be unpacked first"},
    {"BZh", "compressed with bzip2, and must be unpacked first"},
    {"\xfd\x37zXZ", "compressed with xz, and must be unpacked first"},
    {"\x28\xb5\x2f\xfd", "compressed with zstd, and must be unpacked first"},
    {"PK\x03\x04", "a zip archive, and must be unpacked first"},
    {"\x89HDF", "an HDF5 file"},
}};

/// It has no magic number: the number of colours, the extents, a plaquette, then double links.
bool has_hirep_layout(const HeaderSource& source) {
  constexpr std::size_t header_bytes = sizeof(std::int32_t) + sizeof(Coordinates) + sizeof(double);
  if (source.start.size() <= header_bytes) return false;
  const Payload links{
      .extents = load_extents(source.start.substr(sizeof(std::int32_t)), std::endian::big),
      .site_entries = link_site_entries()};
  return links.bytes() == static_cast<double>(source.size - header_bytes);
}

bool is_text(std::string_view text) {
  return std::ranges::all_of(
      text, [](char c) { return static_cast<unsigned char>(c) >= ' ' || blanks.contains(c); });
}

}  // namespace

std::string describe_foreign(const HeaderSource& source) {
  const std::string_view text = source.start;
  if (text.empty()) return "the file is empty";
  if (text.size() < sizeof(Coordinates)) {
    return fmt::format("the file is cut short (truncated): {} bytes hold no header", text.size());
  }
  for (const Signature& signature : signatures) {
    if (text.starts_with(signature.start)) return fmt::format("this is {}", signature.kind);
  }
  if (has_hirep_layout(source)) return "this looks like a HiRep gauge file";
  if (is_text(text)) return "this is a text file, which starts " + shown(text);
  return "the file's format is not recognised";
}

}  // namespace quarkline::io
