#pragma once

#include "quarkline/io/output_file.hpp"

namespace quarkline::io {

/// What a SciDAC file says about one field.
struct ScidacRecord {
  FieldKind kind = FieldKind::spinor;
  std::string user_xml;
  std::optional<std::string> ildg_lfn;  ///< Makes it an ILDG gauge field as well.
};

/// The records around the payloads, in the order of QIO. The user's XML has no declaration yet.
Frames scidac_frames(std::string_view user_file_xml, std::span<const ScidacRecord> records,
                     std::span<const Payload> payloads);

}  // namespace quarkline::io
