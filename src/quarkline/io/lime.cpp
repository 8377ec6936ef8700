#include "quarkline/io/lime.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "quarkline/io/byte_order.hpp"
#include "quarkline/io/gauge_header.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {

constexpr std::uint32_t lime_magic = 0x456789ab;
constexpr std::size_t length_offset = 8;
constexpr std::size_t type_offset = 16;
constexpr std::size_t record_header_bytes = 144;
constexpr std::uint64_t alignment = 8;

LimeRecord read_record(const SharedFile& file, std::uint64_t offset) {
  require_bytes(file, static_cast<double>(offset + record_header_bytes),
                "its next LIME record header");
  std::array<std::byte, record_header_bytes> header{};
  file.read(offset, header);
  if (!starts_lime_record(header)) {
    throw InputError(
        fmt::format("the file is damaged: a LIME record should start at byte {}", offset));
  }
  const std::string_view padded_type = as_text(header).substr(type_offset);
  LimeRecord record{std::string(padded_type.substr(0, padded_type.find('\0'))),
                    offset + record_header_bytes,
                    load<std::uint64_t>(&header[length_offset], std::endian::big)};
  require_bytes(file, static_cast<double>(record.offset) + static_cast<double>(record.length),
                "its LIME record " + shown(record.type));
  return record;
}

}  // namespace

bool starts_lime_record(std::span<const std::byte> bytes) {
  return bytes.size() >= sizeof lime_magic &&
         load<std::uint32_t>(bytes.data(), std::endian::big) == lime_magic;
}

std::vector<LimeRecord> list_lime_records(const SharedFile& file) {
  std::vector<LimeRecord> records;
  for (std::uint64_t offset = 0; offset < file.size();) {
    const LimeRecord& record = records.emplace_back(read_record(file, offset));
    offset = record.offset + (record.length + alignment - 1) / alignment * alignment;
  }
  return records;
}

std::string read_lime_text(const SharedFile& file, const LimeRecord& record) {
  constexpr std::uint64_t longest = 1 << 20;
  std::string text(std::min(record.length, longest), '\0');
  file.read(record.offset, std::as_writable_bytes(std::span(text)));
  return text;
}

}  // namespace quarkline::io
