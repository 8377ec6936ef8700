#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "quarkline/core/types.hpp"

namespace quarkline {

inline constexpr int max_extent = 1 << 14;
inline constexpr std::int64_t max_local_volume = std::int64_t{1} << 30;

constexpr std::int64_t volume(const Coordinates& extents) {
  return std::int64_t{extents[0]} * extents[1] * extents[2] * extents[3];
}

/// Such as "4x4x4x8".
std::string to_string(const Coordinates& extents);

/// A global lattice, and the box of it that one rank holds. Ranks are numbered with x fastest.
class Geometry {
 public:
  /// Throws InputError unless the global and local extents are even and within the limits.
  /// Without a rank grid, it takes the one with the least surface, splitting t first and x last.
  explicit Geometry(const Coordinates& extents, int rank = 0, int rank_count = 1,
                    const std::optional<Coordinates>& ranks = {}, const Directions& partition = {});

  [[nodiscard]] const Coordinates& extents() const { return extents_; }
  [[nodiscard]] const Coordinates& ranks() const { return ranks_; }
  [[nodiscard]] const Coordinates& local_extents() const { return local_extents_; }
  /// The global coordinates of this rank's first site.
  [[nodiscard]] const Coordinates& origin() const { return origin_; }
  /// The directions in which neighbours come through a halo.
  [[nodiscard]] const Directions& partitioned() const { return partitioned_; }
  [[nodiscard]] bool has_halos() const { return partitioned_ != Directions{}; }
  /// The rank that holds the next box forward (step 1) or backward (step -1).
  [[nodiscard]] int neighbour_rank(int mu, int step) const;

  /// This rank's box, grown by a border in each partitioned direction, and without halos.
  [[nodiscard]] Geometry with_border(int width) const;

  bool operator==(const Geometry&) const = default;

 private:
  Coordinates extents_;
  Coordinates ranks_{};
  Coordinates position_{};
  Coordinates local_extents_{};
  Coordinates origin_{};
  Directions partitioned_{};
};

}  // namespace quarkline
