#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "quarkline/comm/shared_file.hpp"

// LIME, the container of ILDG and SciDAC files: a sequence of named records.

namespace quarkline::io {

struct LimeRecord {
  std::string type;
  std::uint64_t offset = 0;  ///< Of the contents.
  std::uint64_t length = 0;
};

bool starts_lime_record(std::span<const std::byte> bytes);

/// Every record, each checked to lie within the file. Writers misuse the flags that group records
/// into messages, so those are not read.
std::vector<LimeRecord> list_lime_records(const SharedFile& file);

/// A text record's contents, up to a megabyte.
std::string read_lime_text(const SharedFile& file, const LimeRecord& record);

}  // namespace quarkline::io
