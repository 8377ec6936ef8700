#include "quarkline/solve/deflation.hpp"

#include <fmt/core.h>

#include "quarkline/lattice/block_blas.hpp"
#include "quarkline/lattice/noise.hpp"

namespace quarkline {
namespace {

/// out += sum_i v_i weight(i, column) <v_i, r>, in the precision of the vectors v.
void add_weighted_modes(Field& out, const Field& r, const Field& v, const auto& weight) {
  // Residuals and coefficients are scaled to a norm of 1, which every precision can hold.
  const int count = r.columns();
  std::vector<std::complex<double>> scales(count);
  for (int c = 0; const double norm : norms(r)) scales[c++] = std::isnormal(norm) ? 1 / norm : 0;
  Field scaled = Field::uninitialised(r.lattice(), r.shape().with(v.precision()));
  axpby_mixed(scales, r, std::vector<std::complex<double>>(count), scaled);
  DenseMatrix coefficients = inner_products(v, scaled);
  for (int c = 0; c < count; ++c) {
    double norm = 0;
    for (int i = 0; i < v.columns(); ++i)
      norm = std::hypot(norm, std::abs(coefficients(i, c) *= weight(i, c)));
    for (int i = 0; i < v.columns() && norm > 0; ++i) coefficients(i, c) /= norm;
    scales[c] = norm > 0 ? norm / scales[c] : 0;
  }
  axpby_mixed(scales, combinations(v, coefficients), std::vector<std::complex<double>>(count, 1),
              out);
}

}  // namespace

Deflation::Deflation(const LinearOperator& op, const Eigenpairs& modes) : modes_(modes) {
  const Field& vectors = modes.vectors;
  if (vectors.lattice() != op.lattice() ||
      vectors.shape() != op.shape(vectors.precision(), vectors.columns())) {
    throw InputError(fmt::format("cannot deflate with {}: CG iterates on {}", vectors.description(),
                                 Field::uninitialised(op.lattice(), op.shape()).description()));
  }
  modes.require_complete();

  const Field v = vectors.slice(0).to(Precision::f64);
  Field residual = op(v);
  const double value = dot(v, residual)[0].real() / norm2(v)[0];
  offset_ = value - modes.values[0];
  axpby(-value, v, 1, residual);
  const Field noise = gaussian_noise(op.lattice(), op.shape(), 0);
  const double size = norms(op(noise))[0] / norms(noise)[0];
  rounding_ = 1e-14 * size;
  if (const double error = norms(residual)[0]; !(error < 2 * modes.residuals[0] + 1e-3 * size)) {
    throw InputError(fmt::format(
        "the vectors to deflate with are not eigenvectors of the operator that CG iterates on: the "
        "first has a residual of {:.2g}; are they from other links or parameters?",
        error));
  }
}

void Deflation::correct(Field& x, const Field& r, std::span<const double> shifts) const {
  add_weighted_modes(x, r, modes_.vectors, [&](int i, int c) {
    const double value = modes_.values[i] + offset_ + shifts[c];
    return value > rounding_ ? 1 / value : 0;
  });
}

void Deflation::remove_from(Field& r) const {
  add_weighted_modes(r, r, modes_.vectors, [](int, int) { return -1.0; });
}

}  // namespace quarkline
