#include "quarkline/algebra/polar.hpp"

#include <gtest/gtest.h>

#include "algebra/matrices.hpp"

namespace quarkline {
namespace {

/// W is the unitary factor of V if it is unitary and W^+ V is Hermitian with the right trace.
void expect_polar_factor(const M& v, double sum_of_singular_values) {
  const M w = unitary_factor(v);
  const M rest = adjoint(w) * v;
  ASSERT_LT(largest_entry(w * adjoint(w) - identity<double>()), 4e-15);
  ASSERT_LT(largest_entry(rest - adjoint(rest)), 4e-15 * sum_of_singular_values);
  ASSERT_NEAR(trace(rest).re / sum_of_singular_values, 1, 4e-15);
}

TEST(UnitaryFactor, SurvivesAnySingularValues) {
  std::mt19937_64 random(2);
  for (const double second : {1.0, 0.3, 1e-4, 1e-9, 1e-16, 0.0}) {
    for (const double third : {1.0, 0.3, 1e-4, 1e-9, 1e-16, 0.0}) {
      for (int trial = 0; trial < 100; ++trial) {
        const M left = phase(trial) * random_su3(random);
        const M right = random_su3(random);
        const M v = left * diagonal({1, 0}, {second, 0}, {third, 0}) * right;
        expect_polar_factor(v, 1 + second + third);
        if (std::min(second, third) >= 1e-9) {
          ASSERT_LT(largest_entry(unitary_factor(v) - left * right),
                    4e-15 / std::min(second, third));
        }
      }
    }
  }
}

TEST(UnitaryFactor, CompletesExactlySingularMatrices) {
  expect_polar_factor(diagonal({2, 0}, {}, {}), 2);
  expect_polar_factor(diagonal({}, {0, 1}, {-1, 0}), 2);
  expect_polar_factor(M::from([](int) { return Z{1, 0}; }), 3);
  EXPECT_EQ(largest_entry(unitary_factor(M{})), 0);
}

TEST(UnitaryFactor, IgnoresTheScale) {
  for (const M& link : awkward_links()) {
    for (const double scale : {1e-200, 1.0, 1e200})
      ASSERT_LT(largest_entry(unitary_factor(scale * link) - link), 2e-15);
  }
}

}  // namespace
}  // namespace quarkline
