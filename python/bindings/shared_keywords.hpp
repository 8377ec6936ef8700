#pragma once

#include "bindings/keywords.hpp"
#include "quarkline/quarkline.hpp"

// Options that several parts of the library take.

namespace quarkline::python {

inline auto heatbath_keywords() {
  using O = HeatbathOptions;
  return keywords<O>(required("beta", &O::beta), member("sweeps", &O::sweeps),
                     member("overrelaxations", &O::overrelaxations), member("seed", &O::seed),
                     member("first_sweep", &O::first_sweep));
}

inline auto read_keywords() {
  return keywords<ReadOptions>(member("dims", &ReadOptions::dims),
                               member("ignore_checksum", &ReadOptions::ignore_checksum));
}

inline auto job_keywords() {
  return keywords<JobOptions>(member("check_only", &JobOptions::check_only)) +
         within(&JobOptions::read, read_keywords());
}

inline auto field_write_keywords() {
  using O = FieldWriteOptions;
  return keywords<O>(member("precision", &O::precision), member("overwrite", &O::overwrite),
                     member("metadata", &O::metadata),
                     member("column_metadata", &O::column_metadata));
}

}  // namespace quarkline::python
