#pragma once

#include "quarkline/io/field_file.hpp"
#include "quarkline/io/input_file.hpp"
#include "quarkline/io/payload.hpp"

namespace quarkline::io {

/// One record: at each site, its columns' layers one after the other, or a whole Dirac propagator.
struct StoredColumns {
  Payload payload;
  FieldKind kind = FieldKind::spinor;
  bool dirac_matrix = false;  ///< Indexed [sink spin][source spin][sink colour][source colour].
  int number = 0;             ///< Among the file's binary records.
  int label = -1;             ///< 3 * spin + colour of the source, if the file gives it.
  FieldRecordInfo info;

  /// Where the components of some of its layers, counted through all columns, are among a site's
  /// entries.
  [[nodiscard]] std::vector<int> places(int first_layer, int layers) const;
};

struct FieldHeader {
  FieldFileInfo info;
  std::vector<StoredColumns> records;
  std::vector<StoredColumns> sources;
};

FieldHeader read_field_header(const HeaderSource& source);

}  // namespace quarkline::io
