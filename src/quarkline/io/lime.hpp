#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "quarkline/io/input_file.hpp"

// LIME, the container of ILDG, SciDAC and ETMC files: a sequence of named records.

namespace quarkline::io {

struct LimeRecord {
  std::string type;
  std::uint64_t offset = 0;  ///< Of the contents.
  std::uint64_t length = 0;
};

bool starts_lime_record(std::string_view bytes);

/// Every record, each checked to lie within the file. Writers misuse the flags that group records
/// into messages, so those are not read.
std::vector<LimeRecord> list_lime_records(const HeaderSource& source);

/// A text record's contents, up to a megabyte or a NUL.
std::string read_lime_text(const HeaderSource& source, const LimeRecord& record);

enum class InMessage : std::uint16_t { first = 0x8000, within = 0, last = 0x4000 };

/// What precedes contents whose length is a multiple of 8.
std::string lime_header(std::string_view type, std::uint64_t length,
                        InMessage place = InMessage::within);
/// A whole record, whose text ends with a NUL as QIO needs it to.
std::string lime_text_record(std::string_view type, std::string_view text,
                             InMessage place = InMessage::within);

}  // namespace quarkline::io
