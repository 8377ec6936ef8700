#include "quarkline/lattice/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "quarkline/core/error.hpp"

namespace quarkline {
namespace {

void check_extents(const Coordinates& extents) {
  for (const int extent : extents) {
    if (extent < 2 || extent > max_extent) {
      throw InputError(fmt::format("the lattice {} has an extent outside the range 2 to {}",
                                   to_string(extents), max_extent));
    }
    if (extent % 2 != 0) {
      throw InputError(fmt::format("the lattice {} has an odd extent; all four must be even",
                                   to_string(extents)));
    }
  }
}

bool splits_evenly(const Coordinates& extents, const Coordinates& ranks) {
  return std::ranges::equal(
      extents, ranks, [](int extent, int count) { return count > 0 && extent / 2 % count == 0; });
}

/// Avoids slices too thin for a three-hop operator, and then takes the least surface.
auto cost(const Coordinates& extents, const Coordinates& ranks) {
  bool thin = false;
  double surface = 0;
  for (int mu = 0; mu < dimensions; ++mu) {
    if (ranks[mu] == 1) continue;
    thin = thin || extents[mu] / ranks[mu] < 4;
    surface += static_cast<double>(ranks[mu]) / extents[mu];
  }
  return std::tuple(thin, static_cast<float>(surface), ranks);
}

Coordinates best_rank_grid(const Coordinates& extents, int rank_count) {
  std::vector<int> factors;
  for (int factor = 1; factor <= rank_count; ++factor) {
    if (rank_count % factor == 0) factors.push_back(factor);
  }
  std::optional<Coordinates> best;
  for (const int x : factors) {
    for (const int y : factors) {
      for (const int z : factors) {
        const Coordinates ranks{x, y, z, rank_count / x / y / z};
        if (volume(ranks) != rank_count || !splits_evenly(extents, ranks)) continue;
        if (!best || cost(extents, ranks) < cost(extents, *best)) best = ranks;
      }
    }
  }
  if (!best) {
    throw InputError(fmt::format("the lattice {} cannot be split into {} boxes with even extents",
                                 to_string(extents), rank_count));
  }
  return *best;
}

}  // namespace

std::string to_string(const Coordinates& extents) {
  return fmt::format("{}", fmt::join(extents, "x"));
}

Geometry::Geometry(const Coordinates& extents, int rank, int rank_count,
                   const std::optional<Coordinates>& ranks, const Directions& partition)
    : extents_(extents) {
  check_extents(extents);
  ranks_ = ranks ? *ranks : best_rank_grid(extents, rank_count);
  if (!splits_evenly(extents, ranks_)) {
    throw InputError(fmt::format("the rank grid {} does not split the lattice {} into even extents",
                                 to_string(ranks_), to_string(extents)));
  }
  if (volume(ranks_) != rank_count) {
    throw InputError(fmt::format("the rank grid {} needs {} ranks, but the job has {}",
                                 to_string(ranks_), volume(ranks_), rank_count));
  }
  for (int mu = 0; mu < dimensions; ++mu) {
    position_[mu] = rank % ranks_[mu];
    rank /= ranks_[mu];
    local_extents_[mu] = extents[mu] / ranks_[mu];
    origin_[mu] = position_[mu] * local_extents_[mu];
    partitioned_[mu] = partition[mu] || ranks_[mu] > 1;
  }
  if (volume(local_extents_) > max_local_volume) {
    throw InputError(fmt::format("the lattice {} puts {} sites on a rank, and the limit is {}",
                                 to_string(extents), volume(local_extents_), max_local_volume));
  }
}

int Geometry::neighbour_rank(int mu, int step) const {
  Coordinates position = position_;
  position[mu] = (position[mu] + step + ranks_[mu]) % ranks_[mu];
  return position[0] +
         ranks_[0] * (position[1] + ranks_[1] * (position[2] + ranks_[2] * position[3]));
}

Geometry Geometry::with_border(int width) const {
  Geometry grown = *this;
  for (int mu = 0; mu < dimensions; ++mu) {
    if (!partitioned_[mu]) continue;
    grown.origin_[mu] -= width;
    grown.local_extents_[mu] += 2 * width;
  }
  grown.partitioned_ = {};
  return grown;
}

}  // namespace quarkline
