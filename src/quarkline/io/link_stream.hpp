#pragma once

#include "quarkline/io/gauge_header.hpp"
#include "quarkline/io/link_survey.hpp"

// Moves each rank's box of links between a file and a field, a few time slices at a time.

namespace quarkline::io {

/// What was seen of the links as they passed.
struct Audit {
  std::optional<Checksum> checksum;  ///< Of the kind that the header has.
  LinkSurvey survey;
};

/// Both are collective, and return the audit of the whole lattice.
Audit read_links(const SharedFile& file, const GaugeHeader& header, GaugeField& links);
Audit write_links(const GaugeField& links, const GaugeHeader& header, SharedFile& file);

/// Changes the sign of the time links at t = T-1.
void negate_last_time_links(GaugeField& links);

}  // namespace quarkline::io
