#pragma once

#include <gtest/gtest.h>

#include "quarkline/check/verify.hpp"
#include "support/test_context.hpp"

namespace quarkline {

inline const BoundaryPhases complex_phases{std::polar(1.0, 0.3), std::polar(1.0, -1.1),
                                           std::polar(1.0, 2.0), std::polar(1.0, 2.9)};

inline testing::AssertionResult passes(const VerifyReport& report) {
  if (report.cases.empty()) return testing::AssertionFailure() << "no case ran";
  if (report.failures() == 0) return testing::AssertionSuccess();
  auto result = testing::AssertionFailure() << "on " << to_string(report.geometry.extents());
  for (const auto& [name, comparison] : report.cases)
    if (!comparison.passed)
      result << "\n" << name << " is off by " << comparison.relative_deviation;
  return result;
}

}  // namespace quarkline
