#pragma once

#include <optional>
#include <span>

#include "quarkline/gauge/path.hpp"
#include "quarkline/lattice/border.hpp"

namespace quarkline {

/// Throws InputError for a step that is not one site along an axis.
void require_steps(const Path& path);

/// Where the steps lead from the origin, without wrapping around.
Coordinates end_of(std::span<const Step> steps);

/// The product of the links along a path of any length; both fields are on the grown lattice. A
/// path that would leave the border is taken in pieces, with an exchange between them. With
/// an `axis`, it starts only from the sites whose coordinate on that is 0, and is zero elsewhere.
Field follow_path(Border& border, const Field& links, const Path& path,
                  std::optional<int> axis = std::nullopt);

}  // namespace quarkline
