#pragma once

#include <optional>
#include <string>

#include "quarkline/io/gauge_header.hpp"

// Each format has a source file of its own, which knows its header and nothing of its data.

namespace quarkline::io {

std::optional<GaugeHeader> parse_milc(const HeaderSource& source);
std::optional<GaugeHeader> parse_nersc(const HeaderSource& source);
/// ILDG too: the two share their container, their checksum and most of their records.
std::optional<GaugeHeader> parse_scidac(const HeaderSource& source);

/// Says what a file in none of these formats is, as far as that can be known.
std::string describe_foreign(const HeaderSource& source);

/// Its length does not depend on the checksum's value, so it can be written after the links.
std::string nersc_header_text(const GaugeHeader& header);

}  // namespace quarkline::io
