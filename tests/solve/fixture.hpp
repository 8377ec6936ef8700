#pragma once

#include "quarkline/dirac/actions.hpp"
#include "quarkline/gauge/heatbath.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/solve/solve.hpp"
#include "support/fields.hpp"

namespace quarkline {

constexpr Coordinates extents{4, 4, 8, 8};
constexpr BoundaryPhases periodic{1.0, 1.0, 1.0, 1.0};

inline GaugeField thermalised(const Context& context, std::uint64_t seed) {
  GaugeField links(Lattice(context, extents));
  heatbath(links, {.sweeps = 5, .overrelaxations = 1, .seed = seed});
  return links;
}

inline std::vector<Dirac> operators(const GaugeField& links) {
  return {clover(links, {.mass = 0, .csw = 1.5}), hisq(links, {.mass = 0.05})};
}

/// Checks the report against a residual of the test's own.
inline void expect_solved(const LinearOperator& op, const Field& source, const Solution& solution,
                          double tolerance = 1e-10) {
  for (int c = 0; c < source.columns(); ++c) {
    const ColumnReport& column = solution.report.columns.at(c);
    const double residual = relative_difference(op(solution.field.slice(c)), source.slice(c));
    EXPECT_EQ(name(column.status), "converged") << "column " << c;
    EXPECT_LE(residual, tolerance) << "column " << c;
    EXPECT_NEAR(column.true_residual, residual, 1e-6 * residual) << "column " << c;
  }
}

class Solve : public testing::Test {
 protected:
  Field noise(const LinearOperator& op, int columns = 1) const {
    return gaussian_noise(links.lattice(), op.shape(Precision::f64, columns), 9);
  }

  const GaugeField links = thermalised(test_context(), 1);
};

}  // namespace quarkline
