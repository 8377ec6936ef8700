#include "quarkline/hmc/spectral_range.hpp"

#include <algorithm>
#include <cmath>

namespace quarkline::hmc {
namespace {

/// A row of a tridiagonal matrix: its diagonal, and the square of the entry to the left.
struct LanczosRow {
  double diagonal;
  double left2;
};

/// The n-th eigenvalue of a positive matrix, by bisection on the number of negative pivots.
double tridiagonal_eigenvalue(const std::vector<LanczosRow>& rows, std::size_t n) {
  double low = 0;
  double high = 3 * std::ranges::max(rows, {}, &LanczosRow::diagonal).diagonal;
  for (int cut = 0; cut < 64; ++cut) {
    const double middle = (low + high) / 2;
    std::size_t below = 0;
    double pivot = 1;
    for (const LanczosRow& row : rows) {
      pivot = row.diagonal - middle - row.left2 / pivot;
      if (pivot < 0) ++below;
    }
    (below > n ? high : low) = middle;
  }
  return high;
}

}  // namespace

SpectralRange estimate_range(const LinearOperator& k, const Field& noise, bool resolve_lower) {
  constexpr int least_steps = 30;
  constexpr int most_steps = 100000;
  // Each mode has a share of about 1 in the noise.
  constexpr double negligible = 1e-3;
  Field r = noise.copy();
  Field p = noise.copy();
  Field image = Field::uninitialised(noise.lattice(), noise.shape());
  double r2 = norm2(r)[0];
  double previous_step = 1;
  double fall = 0;
  std::vector<LanczosRow> rows;
  for (int n = 0; n < most_steps && r2 > 1e-100; ++n) {
    if (n >= least_steps && (!resolve_lower || r2 < negligible * negligible)) break;
    k.apply(image, p);
    const double step = r2 / dot(p, image)[0].real();
    rows.push_back({1 / step + fall / previous_step, fall / (previous_step * previous_step)});
    axpby(-step, image, 1, r);
    const double next = norm2(r)[0];
    fall = next / r2;
    r2 = next;
    previous_step = step;
    axpby(1, r, fall, p);
  }
  return {tridiagonal_eigenvalue(rows, 0), tridiagonal_eigenvalue(rows, rows.size() - 1)};
}

}  // namespace quarkline::hmc
