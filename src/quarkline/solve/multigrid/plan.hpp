#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "quarkline/lattice/geometry.hpp"

namespace quarkline {

struct MultigridOptions {
  static constexpr int max_vectors = 64;
  /// Gathered blocks are indexed with 32 bits, and padding makes them up to half as large again.
  static constexpr std::int64_t max_local_sites = (std::int64_t{1} << 31) / 3 / max_vectors;

  std::optional<int> levels;  ///< 2 or 3, the finest included. By default from the volume.
  /// The block of each level but the last, in its own sites. Those left out come from the geometry.
  std::vector<Coordinates> blocks;
  std::optional<int> vectors;  ///< Near-null vectors: a multiple of 8. By default from the block.
  int refinements = 2;         ///< How often the set-up improves its vectors with its own cycle.
  int smoothing_steps = 10;    ///< The degree of the smoother's polynomial.
  /// Each coarse level always runs as many iterations as its hardest sources take to fall so far.
  double coarse_tolerance = 0.25;
  std::uint64_t seed = 1;
};

/// The same options with every choice made. Throws InputError for any that cannot work.
MultigridOptions plan_multigrid(const Geometry& geometry, MultigridOptions options = {});

}  // namespace quarkline
