#include "quarkline/dirac/layer_matrix.hpp"

#include <algorithm>

#include "quarkline/algebra/lanes.hpp"

namespace quarkline {
namespace {

/// One step of Gauss-Jordan elimination with partial pivoting on (a | b), which clears column k.
void eliminate(LayerMatrix& a, LayerMatrix& b, Chirality chi, int k) {
  int pivot = k;
  for (int i = k + 1; i < a.rows(); ++i)
    if (std::abs(a(chi, i, k)) > std::abs(a(chi, pivot, k))) pivot = i;
  const std::complex<double> divisor = a(chi, pivot, k);
  for (LayerMatrix* side : {&a, &b}) {
    for (int j = 0; j < a.rows(); ++j) {
      std::swap((*side)(chi, k, j), (*side)(chi, pivot, j));
      (*side)(chi, k, j) /= divisor;
    }
  }
  for (int i = 0; i < a.rows(); ++i) {
    const std::complex<double> factor = i == k ? 0 : a(chi, i, k);
    for (int j = 0; j < a.rows(); ++j) {
      a(chi, i, j) -= factor * a(chi, k, j);
      b(chi, i, j) -= factor * b(chi, k, j);
    }
  }
}

}  // namespace

LayerMatrix::LayerMatrix(int rows, int columns)
    : rows_(rows), columns_(columns), entries_(both_chiralities.size() * rows * columns) {}

LayerMatrix LayerMatrix::diagonal(const std::vector<std::complex<double>>& entries) {
  const int layers = static_cast<int>(entries.size());
  LayerMatrix result(layers, layers);
  for (const Chirality chi : both_chiralities)
    for (int s = 0; s < layers; ++s) result(chi, s, s) = entries[s];
  return result;
}

LayerMatrix LayerMatrix::identity(int layers) {
  return diagonal(std::vector<std::complex<double>>(layers, 1));
}

LayerMatrix operator+(LayerMatrix a, const LayerMatrix& b) {
  std::ranges::transform(a.entries_, b.entries_, a.entries_.begin(), std::plus<>());
  return a;
}

LayerMatrix operator*(double factor, LayerMatrix a) {
  for (std::complex<double>& entry : a.entries_) entry *= factor;
  return a;
}

LayerMatrix operator*(const LayerMatrix& a, const LayerMatrix& b) {
  LayerMatrix product(a.rows(), b.columns());
  for (const Chirality chi : both_chiralities)
    for (int i = 0; i < a.rows(); ++i)
      for (int k = 0; k < a.columns(); ++k)
        for (int j = 0; j < b.columns(); ++j) product(chi, i, j) += a(chi, i, k) * b(chi, k, j);
  return product;
}

LayerMatrix LayerMatrix::adjoint() const {
  LayerMatrix result(columns_, rows_);
  for (const Chirality chi : both_chiralities)
    for (int i = 0; i < rows_; ++i)
      for (int j = 0; j < columns_; ++j) result(chi, j, i) = std::conj((*this)(chi, i, j));
  return result;
}

double LayerMatrix::largest_modulus() const {
  double largest = 0;
  for (const std::complex<double> entry : entries_)
    largest = std::max(largest, magnitude(std::abs(entry)));
  return largest;
}

std::optional<LayerMatrix> LayerMatrix::inverse() const {
  constexpr double worst_layer_condition = 1e4;
  LayerMatrix reduced = *this;
  LayerMatrix result = identity(rows_);
  for (const Chirality chi : both_chiralities)
    for (int k = 0; k < rows_; ++k) eliminate(reduced, result, chi, k);
  if (std::max(largest_modulus(), 1.0) * result.largest_modulus() < worst_layer_condition)
    return result;
  return std::nullopt;
}

}  // namespace quarkline
