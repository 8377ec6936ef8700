#pragma once

#include <string>
#include <string_view>

#include "quarkline/io/file_options.hpp"

namespace quarkline::io {

/// An <entry key="" value=""/> for each, on one line. Throws InputError if they are not valid.
std::string entries_xml(const Metadata& metadata);
Metadata parse_entries(std::string_view xml);

/// What we say about a SciDAC file or record, as a <quarkline> element within the user's XML.
struct Notes {
  Metadata metadata;
  std::optional<int> columns;  ///< Of the whole file, to show if it is cut between two records.
  int layers = 1;
  Sites sites = Sites::all;
};

std::string notes_xml(const Notes& notes);
/// Another program's text gives the defaults.
Notes parse_notes(std::string_view text);

}  // namespace quarkline::io
