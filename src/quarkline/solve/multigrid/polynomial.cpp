#include "quarkline/solve/multigrid/polynomial.hpp"

#include <algorithm>
#include <cmath>

#include "quarkline/solve/dense.hpp"

namespace quarkline {

std::vector<double> fit_polynomial(const DenseMatrix& overlaps) {
  const int terms = overlaps.rows() - 1;
  std::vector<double> p(terms, NAN);
  if (!std::ranges::all_of(overlaps.entries(), [](auto z) { return std::isfinite(std::abs(z)); }))
    return p;

  // Least squares over the vectors (1 - K) K^j s. The rounding of each term in 16 bits counts as a
  // residual too, which keeps the coefficients small.
  constexpr double rounding = 5e-4;
  const auto with_image = [&](int i, int j) {
    return (overlaps(i, j) - overlaps(i, j + 1)).real();
  };
  const DenseMatrix solution = solve_hermitian(
      DenseMatrix::from(terms, terms,
                        [&](int i, int j) {
                          return with_image(i, j) - with_image(i + 1, j) +
                                 (i == j ? rounding * rounding * overlaps(0, 0).real() : 0);
                        }),
      DenseMatrix::from(terms, 1, [&](int j, int) { return with_image(0, j); }));
  std::ranges::transform(solution.entries(), p.begin(), [](auto z) { return z.real(); });
  return p;
}

std::vector<double> residual_polynomial(std::span<const double> p) {
  std::vector<double> q{1};
  for (const double coefficient : p) {
    q.back() -= coefficient;
    q.push_back(coefficient);
  }
  return q;
}

}  // namespace quarkline
