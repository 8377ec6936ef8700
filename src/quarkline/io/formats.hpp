#pragma once

#include "quarkline/io/gauge_header.hpp"
#include "quarkline/io/output_file.hpp"

// Each gauge format has a source file of its own, which knows its header and nothing of its data.

namespace quarkline::io {

// A parser returns nothing if the file is in another format.

std::optional<GaugeHeader> parse_milc(const HeaderSource& source);
std::optional<GaugeHeader> parse_nersc(const HeaderSource& source);
std::optional<GaugeHeader> parse_openqcd(const HeaderSource& source);
/// ILDG too: the two share their container, their checksum and most of their records.
std::optional<GaugeHeader> parse_scidac(const HeaderSource& source);

/// Says what a file in none of these formats is, as far as that can be known.
std::string describe_foreign(const HeaderSource& source);

// What comes before and after the links. These throw InputError for metadata that do not fit.

Frames frame_milc(const GaugeHeader& header);
Frames frame_nersc(const GaugeHeader& header);
Frames frame_openqcd(const GaugeHeader& header);
Frames frame_scidac(const GaugeHeader& header);

}  // namespace quarkline::io
