#include "quarkline/gauge/path.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/gauge/loop_kernels.hpp"
#include "quarkline/gauge/path_follower.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// Cuts a path into the longest pieces that stay within the border, seen from their first site.
std::vector<Path> pieces_of(const Path& path, const Directions& partitioned) {
  std::vector<Path> pieces(1);
  Coordinates offset{};
  for (const Step step : path) {
    const bool leaves =
        partitioned[step.mu] && std::abs(offset[step.mu] + step.sign) > Border::width;
    if (leaves || pieces.back().size() == PrependPath::max_steps) {
      pieces.emplace_back();
      offset = {};
    }
    pieces.back().push_back(step);
    offset[step.mu] += step.sign;
  }
  return pieces;
}

}  // namespace

Path parse_path(std::string_view letters) {
  Path path;
  for (const char letter : letters) {
    if (letter == ' ') continue;
    const std::size_t found = std::string_view("xyztXYZT").find(letter);
    if (found == std::string_view::npos) {
      throw InputError(fmt::format(
          "the path '{}' has other letters than x, y, z, t (forward) and X, Y, Z, T (backward)",
          letters));
    }
    path.push_back({static_cast<int>(found % dimensions), found < dimensions ? 1 : -1});
  }
  return path;
}

void require_steps(const Path& path) {
  for (const auto [mu, sign] : path) {
    if (mu < 0 || mu >= dimensions || (sign != 1 && sign != -1)) {
      throw InputError(fmt::format(
          "a step has a direction from 0 to 3 and a sign of 1 or -1, not {} and {}", mu, sign));
    }
  }
}

Coordinates end_of(std::span<const Step> steps) {
  Coordinates end{};
  for (const auto [mu, sign] : steps) end[mu] += sign;
  return end;
}

Field follow_path(Border& border, const Field& links, const Path& path, std::optional<int> axis) {
  require_steps(path);
  std::vector<Path> pieces = pieces_of(path, border.partitioned());
  const FieldShape shape = links.shape().with_columns(1);
  std::optional<Field> tail;
  for (std::span before(path); !pieces.empty(); pieces.pop_back()) {
    if (tail) border.refresh(*tail);
    before = before.first(before.size() - pieces.back().size());
    Field product = axis && before.empty() ? Field(border.grown(), shape)
                                           : Field::uninitialised(border.grown(), shape);
    PrependPath kernel{.links = {links.view()},
                       .tail = tail ? tail->view() : FieldView{},
                       .product = product.view(),
                       .axis = axis.value_or(PrependPath::no_axis),
                       .slice = axis ? end_of(before)[*axis] : 0,
                       .count = static_cast<int>(pieces.back().size())};
    std::ranges::copy(pieces.back(), kernel.steps.begin());
    launch(product, kernel);
    tail = std::move(product);
  }
  return std::move(*tail);
}

Field path_product(const GaugeField& links, const Path& path) {
  Border border(links.lattice());
  return border.crop(follow_path(border, border.extend(links), path));
}

}  // namespace quarkline
