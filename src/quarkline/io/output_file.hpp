#pragma once

#include <string>
#include <vector>

#include "quarkline/io/pending_file.hpp"
#include "quarkline/io/stream.hpp"

namespace quarkline::io {

/// A field, and how it is to be stored. The offset and the checksum's value are found on the way.
struct OutputPart {
  Field field;
  Payload payload;
  LineVisitor visit;
};

/// The bytes before each payload, and after the last. Their lengths must not depend on the values
/// of the checksums.
using Frames = std::vector<std::string>;
using Framing = std::function<Frames(std::span<const Payload>)>;

/// Claims the disk space, and writes the whole file. Collective; the caller then commits it.
void write_parts(PendingFile& pending, const std::vector<OutputPart>& parts, const Framing& framing,
                 std::string_view task);

}  // namespace quarkline::io
