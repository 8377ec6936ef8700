#include "support/fields.hpp"

namespace quarkline {
namespace {

TEST(Field, IsRightAtTheEndOfMoreThanTwoToThe32Numbers) {
  constexpr Coordinates extents{64, 64, 64, 688};
  static_assert(24 * volume(extents) > std::int64_t{1} << 32);
  const Context context = alone();
  if (context.device().free_bytes() < 14e9) GTEST_SKIP() << "needs 14 GB of free memory";

  Field field(Lattice(context, extents), {.precision = Precision::f16});
  Values slice(12 * volume(extents) / extents[time_direction]);
  double squares = 0;
  for (int i = 0; auto& value : slice) {
    value = ++i % 1999;
    squares += norm(value);
  }
  field.upload_slices(extents[time_direction] - 1, 1, slice);
  EXPECT_EQ(norm2(field)[0], squares);
  Values back(slice.size());
  field.download_slices(extents[time_direction] - 1, 1, back);
  EXPECT_TRUE(back == slice);
}

}  // namespace
}  // namespace quarkline
