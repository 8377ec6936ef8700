#pragma once

#include <array>
#include <vector>

#include "quarkline/core/types.hpp"

namespace quarkline {

/// In units of 2 pi / L along x, y and z.
using Momentum = std::array<int, 3>;

/// All with n_x^2 + n_y^2 + n_z^2 up to a bound of at most 400, by that and then by n_x, n_y, n_z.
std::vector<Momentum> momenta_up_to(int squared);

/// The sums over each time slice that are wanted: of exp(-i p (x - origin)) f(x), for each p.
struct Projection {
  std::vector<Momentum> momenta{Momentum{}};
  Coordinates origin{};  ///< The site of the source. It does not shift the index t of a result.
};

}  // namespace quarkline
