#include "quarkline/solve/orthonormalise.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/block_blas.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/lattice/time_slices.hpp"
#include "quarkline/solve/dense.hpp"

namespace quarkline {

Field basis_noise(const Lattice& lattice, const FieldShape& shape, std::uint64_t seed,
                  bool open_in_time) {
  Field noise = gaussian_noise(lattice, shape, seed);
  if (!open_in_time) return noise;
  const std::size_t slices = lattice.extents()[time_direction];
  std::vector<double> inside(shape.columns * slices, 1);
  for (std::size_t first = 0; first < inside.size(); first += slices)
    inside[first] = inside[first + slices - 1] = 0;
  scale_time_slices(noise, inside);
  return noise;
}

// Each pass is block Gram-Schmidt against the known columns, and then W = W U S^(-1/2) for the Gram
// matrix W^+ W = U S U^+ (Stathopoulos and Wu, 2002). A pass that changes little is the last.
DenseMatrix orthonormalise(Field& basis, int count, bool open_in_time, Caller caller) {
  constexpr int most_passes = 10;
  if (basis.precision() == Precision::f16)
    throw InputError(located("16 bits are too few for an orthonormal basis", caller));
  const double rounding = basis.precision() == Precision::f64 ? 1e-14 : 1e-6;
  const int known = basis.columns() - count;
  Field block = basis.slice(known, count);
  DenseMatrix r(basis.columns(), count);
  DenseMatrix within = DenseMatrix::from(count, count, [](int i, int j) { return i == j ? 1 : 0; });
  for (int pass = 0; pass < most_passes; ++pass) {
    if (known > 0) {
      const DenseMatrix along = inner_products(basis.slice(0, known), block);
      add_combinations(block, basis.slice(0, known), -along);
      r.add_block(0, 0, along * within);
    }
    const SchurForm gram = diagonalise_hermitian(inner_products(block, block));
    const double floor = rounding * (pass == 0 ? gram.value(count - 1).real() : 1);
    std::vector<double> sizes(count);  // Zero for a direction that is lost in rounding.
    for (int i = 0; i < count; ++i) {
      const double squared = gram.value(i).real();
      sizes[i] = pass > 0 && squared < floor ? 0 : std::sqrt(std::max(squared, floor));
    }
    rotate(block, DenseMatrix::from(count, count, [&](int i, int j) {
             return sizes[j] > 0 ? gram.q(i, j) / sizes[j] : 0;
           }));
    within = DenseMatrix::from(count, count,
                               [&](int i, int j) { return sizes[i] * conj(gram.q(j, i)); }) *
             within;
    if (pass > 0 && sizes[0] > 0.7) {
      r.add_block(known, 0, within);
      return r;
    }
    if (const int lost = static_cast<int>(std::ranges::count(sizes, 0.0)); lost > 0) {
      Field gap = block.slice(0, lost);
      const Field noise =
          basis_noise(gap.lattice(), gap.shape(), most_passes * known + pass, open_in_time);
      axpby(1 / norms(noise)[0], noise, 0, gap);
    }
  }
  throw InputError(located(
      fmt::format("{} cannot be orthonormal: they are too many", basis.description()), caller));
}

}  // namespace quarkline
