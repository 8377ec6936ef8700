#include "quarkline/measure/momenta.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/core/error.hpp"

namespace quarkline {

std::vector<Momentum> momenta_up_to(int squared) {
  constexpr int reach = 20;
  if (squared < 0 || squared > reach * reach) {
    throw InputError(
        fmt::format("the largest squared momentum is 0 to {}, not {}", reach * reach, squared));
  }
  const auto square = [](const Momentum& n) { return n[0] * n[0] + n[1] * n[1] + n[2] * n[2]; };
  std::vector<Momentum> momenta;
  for (int x = -reach; x <= reach; ++x)
    for (int y = -reach; y <= reach; ++y)
      for (int z = -reach; z <= reach; ++z)
        if (square({x, y, z}) <= squared) momenta.push_back({x, y, z});
  std::ranges::stable_sort(momenta, {}, square);
  return momenta;
}

}  // namespace quarkline
