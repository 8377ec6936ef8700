#include "quarkline/solve/multigrid/plan.hpp"

#include <fmt/core.h>

#include <cmath>

#include "quarkline/solve/batches.hpp"
#include "quarkline/solve/multigrid/coarse_grid.hpp"

namespace quarkline {
namespace {

/// A first coarse level with more sites than this gets another below it.
constexpr std::int64_t most_coarsest_sites = 255;

/// Blocks of the finest level need two distinct faces in each direction.
int least_extent(int level) { return level == 0 ? 2 : 1; }

/// In each direction the divisor nearest to the ideal. An odd number of blocks counts against it,
/// since that rules out even-odd preconditioning on the next level.
Coordinates default_block(const Coordinates& local, const Coordinates& ranks, int level) {
  const double ideal = level == 0 ? 4 : 2.2;
  Coordinates block{};
  for (int mu = 0; mu < dimensions; ++mu) {
    const auto cost = [&](int extent) {
      return std::abs(std::log(extent / ideal)) + (ranks[mu] * local[mu] / extent % 2) * 0.5;
    };
    block[mu] = local[mu];
    for (int extent = least_extent(level); extent < local[mu]; ++extent)
      if (local[mu] % extent == 0 && cost(extent) < cost(block[mu])) block[mu] = extent;
  }
  return block;
}

void check_block(const Coordinates& block, const Coordinates& local, int level) {
  for (int mu = 0; mu < dimensions; ++mu) {
    if (block[mu] >= least_extent(level) && local[mu] % block[mu] == 0) continue;
    throw InputError(fmt::format(
        "the multigrid block {} does not fit level {}, of which a rank has {}: its extent in {} "
        "must be at least {} and divide {}",
        to_string(block), level + 1, to_string(local), "xyzt"[mu], least_extent(level), local[mu]));
  }
  if (volume(block) == 1) {
    throw InputError(fmt::format(
        "a multigrid block of one site does not coarsen level {}, of which a rank has {}",
        level + 1, to_string(local)));
  }
}

void check_numbers(const MultigridOptions& options) {
  constexpr int most_steps = 100;
  if (options.levels && options.levels != 2 && options.levels != 3)
    throw InputError(fmt::format("multigrid has 2 or 3 levels, not {}", *options.levels));
  if (std::ssize(options.blocks) >= options.levels.value_or(3)) {
    throw InputError(fmt::format("{} multigrid blocks are too many for {} levels",
                                 options.blocks.size(), options.levels.value_or(3)));
  }
  if (const int count = options.vectors.value_or(MatrixView::row_unit);
      count < 1 || count > MultigridOptions::max_vectors || count % MatrixView::row_unit != 0) {
    throw InputError(fmt::format("multigrid takes a multiple of {} vectors, up to {}, not {}",
                                 MatrixView::row_unit, MultigridOptions::max_vectors, count));
  }
  require_range("the number of multigrid refinements", options.refinements, 0, most_steps);
  require_range("the number of multigrid smoothing steps", options.smoothing_steps, 1, most_steps);
  if (!std::isfinite(options.coarse_tolerance) || options.coarse_tolerance <= 0 ||
      options.coarse_tolerance >= 1) {
    throw InputError(fmt::format("multigrid's coarse tolerance must be between 0 and 1, but is {}",
                                 options.coarse_tolerance));
  }
}

}  // namespace

MultigridOptions plan_multigrid(const Geometry& geometry, MultigridOptions options) {
  check_numbers(options);
  const Coordinates& local = geometry.local_extents();
  if (volume(local) > MultigridOptions::max_local_sites) {
    throw InputError(fmt::format("multigrid takes up to {} sites on a rank, but {} has more",
                                 MultigridOptions::max_local_sites, to_string(local)));
  }
  std::vector<Coordinates>& blocks = options.blocks;
  if (blocks.empty()) blocks.push_back(default_block(local, geometry.ranks(), 0));
  check_block(blocks[0], local, 0);

  const Coordinates coarse = in_blocks(local, blocks[0]);
  if (blocks.size() == 1) {
    const Coordinates second = default_block(coarse, geometry.ranks(), 1);
    const bool pays = volume(in_blocks(geometry.extents(), blocks[0])) > most_coarsest_sites &&
                      volume(second) > 1;
    if (options.levels ? options.levels == 3 : pays) blocks.push_back(second);
  }
  if (blocks.size() == 2) check_block(blocks[1], coarse, 1);
  options.levels = static_cast<int>(blocks.size()) + 1;

  // A small block has fewer low modes, and its coarse level would cost more than the fine one.
  const std::int64_t block_sites = volume(blocks[0]);
  if (!options.vectors)
    options.vectors = 8 + (block_sites > 32 ? 8 : 0) + (block_sites > 128 ? 8 : 0);
  return options;
}

}  // namespace quarkline
