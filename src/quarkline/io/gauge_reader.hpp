#pragma once

#include "quarkline/io/gauge_file.hpp"

namespace quarkline::io {

/// Links that have passed every check, and are not yet reunitarised.
struct StoredLinks {
  GaugeField links;
  GaugeFileInfo info;  ///< Its observables are not filled in.

  void remove_boundary_sign();
};

StoredLinks read_stored_links(const Context& context, const std::filesystem::path& path,
                              const ReadOptions& options);

}  // namespace quarkline::io
