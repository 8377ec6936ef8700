#pragma once

#include "quarkline/dirac/actions.hpp"
#include "quarkline/gauge/heatbath.hpp"
#include "quarkline/lattice/block_blas.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/solve/eigen/eigen.hpp"
#include "support/fields.hpp"

namespace quarkline {

inline GaugeField rough_links(const Context& context, const Coordinates& extents) {
  GaugeField links(Lattice(context, extents));
  heatbath(links, {.beta = 4, .sweeps = 4, .overrelaxations = 0, .seed = 1});
  return links;
}

inline double distance_from_orthonormal(const Field& vectors) {
  const DenseMatrix products = inner_products(vectors, vectors);
  double worst = 0;
  for (int i = 0; i < vectors.columns(); ++i)
    for (int j = 0; j < vectors.columns(); ++j)
      worst = std::hypot(worst, std::abs(products(i, j) - (i == j ? 1.0 : 0.0)));
  return worst;
}

/// Checks the report against residuals of the test's own.
template <class Value>
void expect_eigenpairs(const LinearOperator& op, const Spectrum<Value>& pairs,
                       double tolerance = 1e-10) {
  EXPECT_EQ(name(pairs.report.status), "converged");
  ASSERT_EQ(pairs.values.size(), pairs.vectors.columns());
  for (int i = 0; i < pairs.vectors.columns(); ++i) {
    const Field v = pairs.vectors.slice(i).to(Precision::f64);
    Field residual = op(v);
    axpby(-pairs.values[i], v, 1, residual);
    EXPECT_NEAR(norms(v)[0], 1, 1e-6);
    EXPECT_LE(norms(residual)[0], tolerance) << "vector " << i;
    EXPECT_NEAR(norms(residual)[0], pairs.residuals.at(i), 1e-3 * tolerance);
  }
}

}  // namespace quarkline
