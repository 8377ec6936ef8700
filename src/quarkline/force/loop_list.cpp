#include "quarkline/force/loop_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "quarkline/force/momenta.hpp"
#include "quarkline/gauge/path_follower.hpp"
#include "quarkline/lattice/blas.hpp"

namespace quarkline {
namespace {

constexpr std::size_t most_loop_steps = 64;

std::string letters_of(const Path& path) {
  std::string letters;
  for (const auto [mu, sign] : path) letters += (sign > 0 ? "xyzt" : "XYZT")[mu];
  return letters;
}

Path closed_path(const Loop& loop) {
  const Path path = parse_path(loop.path);
  if (path.empty() || path.size() > most_loop_steps) {
    throw InputError(
        fmt::format("a loop has from 1 to {} steps, not {}", most_loop_steps, path.size()));
  }
  const Coordinates end = end_of(path);
  if (end != Coordinates{}) {
    throw InputError(fmt::format("the loop '{}' must close, but ends at ({}, {}, {}, {})",
                                 loop.path, end[0], end[1], end[2], end[3]));
  }
  if (!std::isfinite(loop.weight))
    throw InputError(fmt::format("the weight of the loop '{}' is not finite", loop.path));
  return path;
}

/// The loop as seen from each of its links, in the sense that begins by going forward along it.
std::vector<std::string> from_each_link(Path loop) {
  std::vector<std::string> paths;
  for (int sense = 0; sense < 2; ++sense) {
    for (std::size_t n = 0; n < loop.size(); ++n) {
      if (loop[0].sign > 0) paths.push_back(letters_of(loop));
      std::ranges::rotate(loop, loop.begin() + 1);
    }
    std::ranges::reverse(loop);
    for (Step& step : loop) step = -step;
  }
  return paths;
}

std::string standard_form(const Path& loop) { return std::ranges::max(from_each_link(loop)); }

/// Under all permutations and reflections of the axes.
std::set<std::string> orientations_of(const Path& loop) {
  std::set<std::string> images;
  Coordinates axes{0, 1, 2, 3};
  do {
    for (int reflected = 0; reflected < 1 << dimensions; ++reflected) {
      Path image = loop;
      for (auto& [mu, sign] : image) {
        if ((reflected >> mu & 1) != 0) sign = -sign;
        mu = axes[mu];
      }
      images.insert(standard_form(image));
    }
  } while (std::ranges::next_permutation(axes).found);
  return images;
}

}  // namespace

WeightedPaths distinct_loops(const LoopList& loops) {
  if (loops.empty()) throw InputError("the list of loops is empty");
  WeightedPaths distinct;
  std::map<std::string, const Loop*> shapes;
  for (const Loop& loop : loops) {
    const Path path = closed_path(loop);
    if (!loop.all_orientations) {
      distinct[standard_form(path)] += loop.weight;
      continue;
    }
    const std::set<std::string> images = orientations_of(path);
    if (const auto [earlier, is_new] = shapes.emplace(*images.begin(), &loop); !is_new) {
      throw InputError(
          fmt::format("the loops '{}' and '{}' have one shape, and each stands for all its "
                      "orientations; give one of them, or set all_orientations to false",
                      earlier->second->path, loop.path));
    }
    for (const std::string& image : images) distinct[image] += loop.weight;
  }
  return distinct;
}

double sum_over_loops(const GaugeField& links, const LoopList& loops) {
  double density = 0;
  for (const auto& [letters, weight] : distinct_loops(loops))
    density += weight * (1 - wilson_loop(links, parse_path(letters)).real());
  return density * static_cast<double>(volume(links.lattice().extents()));
}

// Under dU = T U, a loop W that begins with U changes by Re tr T W.
Field force_of_loops(Border& border, const Field& links, double beta, const LoopList& loops) {
  const Field z(border.grown(), links.shape());
  for (const auto& [loop, weight] : distinct_loops(loops)) {
    for (const std::string& letters : from_each_link(parse_path(loop))) {
      const Path path = parse_path(letters);
      Field column = z.slice(path[0].mu);
      axpby(-beta / 3 * weight, follow_path(border, links, path), 1, column);
    }
  }
  return force_from(border.crop(z));
}

}  // namespace quarkline
