#include "quarkline/lattice/bricks.hpp"

#include <algorithm>

namespace quarkline {

BrickOrder::BrickOrder(const Work& work, const BrickShape& shape) {
  enum Axis : std::uint8_t { x, y, z, t, parity };
  const auto [nx, ny, nz, nt] = work.map.extents;
  std::array<int, 5> left{nx / 2, ny, nz, nt, work.parities};
  std::array<int, 5> strides{1, nx / 2, nx / 2 * ny, nx / 2 * ny * nz, 1 << parity_bit};
  std::uint32_t counted = 0;
  int next = 0;
  const auto add_digit = [&](Axis axis, int most) {
    int radix = std::min(most, left[axis]);
    while (left[axis] % radix != 0) --radix;
    const std::uint32_t stride = strides[axis];
    digits.at(next++) = {divisor(radix), stride - counted};
    counted = stride * radix;
    left[axis] /= radix;
    strides[axis] = static_cast<int>(counted);
  };
  constexpr int all = 1 << 30;
  // A row is cut only between whole cache lines.
  add_digit(x, left[x] % 8 == 0 ? 16 : all);
  for (const Axis axis : {y, parity, z, t, y, z, t}) add_digit(axis, 2);
  add_digit(x, all);
  add_digit(y, all);
  add_digit(z, shape.slab / 4);
  add_digit(t, all);
  add_digit(z, all);
}

}  // namespace quarkline
