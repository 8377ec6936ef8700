#include <gtest/gtest.h>

#include "algebra/matrices.hpp"
#include "quarkline/dirac/link_view.hpp"

namespace quarkline {
namespace {

template <class Codec>
M round_trip(const M& link, const Z& boundary_phase, bool on_boundary) {
  const Z twist = (1 / fixed_point_one) * (boundary_phase * boundary_phase * boundary_phase);
  const auto words = Codec::encode(link, on_boundary);
  return (1 / fixed_point_one) *
         Codec::template decode<double>(words, {twist.re, twist.im, 1 / fixed_point_one});
}

template <int Bits, int Size, bool HasFlag>
constexpr int bits_of(FixedPoint<Bits, Size, HasFlag> /*packing*/) {
  return Bits;
}

/// A stored part is off by about 2^-bits; a rebuilt one collects the errors of four products.
template <class Codec>
void expect_bounded_error() {
  constexpr int bits = bits_of(typename Codec::Packing{});
  double worst = 0;
  for (const M& link : awkward_links()) {
    worst = std::max(worst, largest_entry(round_trip<Codec>(link, phase(0.7), false) - link));
    for (const Z& factor : {Z{-1, 0}, Z{0, 1}, phase(0.7)}) {
      const M phased = factor * link;
      worst = std::max(worst, largest_entry(round_trip<Codec>(phased, factor, true) - phased));
    }
  }
  EXPECT_LE(worst, std::max(std::ldexp(7, -bits), 2e-15)) << bits << " bits";
  EXPECT_EQ(largest_entry(round_trip<Codec>(M{}, phase(0), false)), 0) << bits << " bits";
}

TEST(LinkCodecs, EveryFormatBoundsItsErrorOnAwkwardLinks) {
  for (const Precision precision : all_precisions) {
    for (const LinkFormat format : all_link_formats) {
      CodecChoice{precision, format}.select([]<class C>(C) {
        expect_bounded_error<typename C::Wilson>();
        expect_bounded_error<typename C::Fat>();
        expect_bounded_error<typename C::Naik>();
      });
    }
  }
}

template <int Bits>
void expect_nearest_rounding() {
  std::mt19937_64 random(Bits);
  std::uniform_real_distribution<double> part(-1, 1);
  using Packing = FixedPoint<Bits, 9>;
  for (int trial = 0; trial < 1000; ++trial) {
    M values = M::from([&](int) { return Z{part(random), part(random)}; });
    values[trial % 9] = {1, -1};
    const M decoded =
        (1 / fixed_point_one) * Packing::template decode<double>(Packing::encode(values));
    ASSERT_LE(largest_entry(decoded - values),
              std::ldexp(Bits <= 32 ? 1.002 : 2.004, -Bits) + 3e-16)
        << Bits;
  }
}

TEST(FixedPoint, RoundsToTheNearestStepOverTheWholeRange) {
  expect_nearest_rounding<11>();
  expect_nearest_rounding<16>();
  expect_nearest_rounding<21>();
  expect_nearest_rounding<32>();
  expect_nearest_rounding<48>();
  expect_nearest_rounding<53>();
}

}  // namespace
}  // namespace quarkline
