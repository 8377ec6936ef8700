#include "quarkline/io/lime.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/core/error.hpp"
#include "quarkline/io/byte_order.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {
namespace lime {

constexpr std::uint32_t magic = 0x456789ab;
constexpr std::uint32_t version = 1;
constexpr std::size_t length_offset = 8;
constexpr std::size_t type_offset = 16;
constexpr std::size_t header_bytes = 144;
constexpr std::size_t max_records = 1 << 20;

std::uint64_t padded(std::uint64_t length) { return (length + 7) / 8 * 8; }

std::string before_nul(const std::string& text) { return text.substr(0, text.find('\0')); }

LimeRecord read_record(const HeaderSource& source, std::uint64_t offset) {
  source.require_bytes(static_cast<double>(offset + header_bytes), "its next LIME record header");
  const std::string header = source.read(offset, header_bytes);
  if (!starts_lime_record(header)) {
    throw InputError(
        fmt::format("the file is damaged: a LIME record should start at byte {}", offset));
  }
  LimeRecord record{before_nul(header.substr(type_offset)), offset + header_bytes,
                    load<std::uint64_t>(header, length_offset, std::endian::big)};
  source.require_bytes(static_cast<double>(record.offset) + static_cast<double>(record.length),
                       "its LIME record " + shown(record.type));
  return record;
}

}  // namespace lime
}  // namespace

bool starts_lime_record(std::string_view bytes) {
  return bytes.starts_with(bytes_of(lime::magic, std::endian::big));
}

std::vector<LimeRecord> list_lime_records(const HeaderSource& source) {
  std::vector<LimeRecord> records;
  for (std::uint64_t offset = 0; offset < source.size;) {
    if (records.size() == lime::max_records) {
      throw InputError(fmt::format("the file has more than {} LIME records", lime::max_records));
    }
    const LimeRecord& record = records.emplace_back(lime::read_record(source, offset));
    offset = record.offset + lime::padded(record.length);
  }
  return records;
}

std::string read_lime_text(const HeaderSource& source, const LimeRecord& record) {
  constexpr std::uint64_t longest = 1 << 20;
  return lime::before_nul(source.read(record.offset, std::min(record.length, longest)));
}

std::string lime_header(std::string_view type, std::uint64_t length, InMessage place) {
  constexpr std::endian order = std::endian::big;
  std::string header = bytes_of(lime::magic, order) +
                       bytes_of(lime::version << 16U | static_cast<std::uint32_t>(place), order) +
                       bytes_of(length, order) + std::string(type);
  header.resize(lime::header_bytes);
  return header;
}

std::string lime_text_record(std::string_view type, std::string_view text, InMessage place) {
  std::string record = lime_header(type, text.size() + 1, place) + std::string(text);
  record.resize(lime::padded(record.size() + 1));
  return record;
}

}  // namespace quarkline::io
