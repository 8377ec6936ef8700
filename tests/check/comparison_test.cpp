#include <gtest/gtest.h>

#include <limits>

#include "check/verified.hpp"

namespace quarkline {
namespace {

using Values = std::vector<std::complex<double>>;

/// Runs one case on three columns, after changing the values that the last rank holds.
Comparison with_planted(Precision precision, const std::function<void(Values&)>& change) {
  const Context context = test_context();
  const auto plant = [&](Field& result) {
    Values values = result.download();
    if (context.communicator().rank() == context.communicator().size() - 1) change(values);
    result.upload(values);
  };
  const VerifyReport report = verify(context, {.actions = {Action::wilson},
                                               .forms = {Form::full},
                                               .daggers = {Dagger::no},
                                               .precisions = {precision},
                                               .link_formats = {LinkFormat::compressed},
                                               .columns = 3,
                                               .variants = false,
                                               .plant_error = plant});
  EXPECT_EQ(report.failures(), report.cases.at(0).comparison.passed ? 0 : 1);
  return report.cases.at(0).comparison;
}

constexpr int index(int site, int column, int component) {
  return (site * 3 + column) * 12 + component;
}

TEST(Comparison, PassesWhenNothingIsPlanted) {
  for (const Precision precision : all_precisions)
    EXPECT_TRUE(with_planted(precision, [](Values&) {}).passed);
}

TEST(Comparison, FindsOneWrongComponentInAnyColumn) {
  for (int column = 0; column < 3; ++column) {
    const Comparison found =
        with_planted(Precision::f64, [&](Values& v) { v[index(17, column, 5)] += 3e-9; });
    EXPECT_FALSE(found.passed);
    EXPECT_EQ(found.worst_column, column);
    EXPECT_NEAR(found.max_deviation, 3e-9, 1e-13);
    EXPECT_NEAR(found.relative_deviation * found.reference_norm, 3e-9, 1e-13);
    EXPECT_EQ(found.beyond_power_of_ten[8], 0);
    EXPECT_EQ(found.beyond_power_of_ten[9], 1);
    EXPECT_EQ(found.beyond_power_of_ten[12], 1);
  }
}

TEST(Comparison, FindsOneWrongComponentThatTheNormWouldHide) {
  const Comparison found =
      with_planted(Precision::f16, [](Values& v) { v[index(3, 0, 0)] += 0.5; });
  EXPECT_LT(found.relative_deviation, found.tolerance);
  EXPECT_FALSE(found.passed);
}

TEST(Comparison, FindsAPermutationThatKeepsTheNorm) {
  for (const Precision precision : all_precisions) {
    const Comparison found = with_planted(precision, [](Values& v) {
      std::swap_ranges(&v[index(0, 1, 0)], &v[index(0, 2, 0)], &v[index(9, 1, 0)]);
    });
    EXPECT_NEAR(found.norm / found.reference_norm, 1, found.tolerance);
    EXPECT_FALSE(found.passed);
  }
}

TEST(Comparison, NeverPassesANan) {
  for (const Precision precision : all_precisions) {
    const Comparison found = with_planted(
        precision, [](Values& v) { v[index(1, 0, 2)] = std::numeric_limits<double>::quiet_NaN(); });
    EXPECT_FALSE(found.passed);
    EXPECT_EQ(found.worst_column, 0);
    EXPECT_EQ(found.max_deviation, std::numeric_limits<double>::infinity());
    EXPECT_EQ(found.beyond_power_of_ten[0], 1);
  }
}

}  // namespace
}  // namespace quarkline
