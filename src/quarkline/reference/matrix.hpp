#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <utility>

namespace quarkline::reference {

using Complex = std::complex<double>;

/// A dense N x N matrix, zero by default.
template <int N>
struct Matrix {
  std::array<std::array<Complex, N>, N> rows{};

  static Matrix identity() {
    Matrix one;
    for (int i = 0; i < N; ++i) one(i, i) = 1;
    return one;
  }

  Complex& operator()(int i, int j) { return rows[i][j]; }
  const Complex& operator()(int i, int j) const { return rows[i][j]; }

  Matrix& operator+=(const Matrix& b) {
    for (int i = 0; i < N; ++i)
      for (int j = 0; j < N; ++j) rows[i][j] += b(i, j);
    return *this;
  }

  friend Matrix operator+(Matrix a, const Matrix& b) { return a += b; }
  friend Matrix operator-(Matrix a, const Matrix& b) { return a += -1.0 * b; }

  friend Matrix operator*(Complex factor, Matrix a) {
    for (auto& row : a.rows)
      for (Complex& entry : row) entry *= factor;
    return a;
  }

  friend Matrix operator*(const Matrix& a, const Matrix& b) {
    Matrix product;
    for (int i = 0; i < N; ++i)
      for (int k = 0; k < N; ++k)
        for (int j = 0; j < N; ++j) product(i, j) += a(i, k) * b(k, j);
    return product;
  }

  bool operator==(const Matrix&) const = default;
};

using ColourMatrix = Matrix<3>;
using SpinMatrix = Matrix<4>;
using SpinColourMatrix = Matrix<12>;

template <int N>
Matrix<N> adjoint(const Matrix<N>& a) {
  Matrix<N> result;
  for (int i = 0; i < N; ++i)
    for (int j = 0; j < N; ++j) result(i, j) = std::conj(a(j, i));
  return result;
}

template <int N>
Complex trace(const Matrix<N>& a) {
  Complex sum = 0;
  for (int i = 0; i < N; ++i) sum += a(i, i);
  return sum;
}

/// The Frobenius norm.
template <int N>
double norm(const Matrix<N>& a) {
  double sum = 0;
  for (const auto& row : a.rows)
    for (const Complex& entry : row) sum += std::norm(entry);
  return std::sqrt(sum);
}

/// Gauss-Jordan elimination with partial pivoting.
template <int N>
Matrix<N> inverse(Matrix<N> a) {
  auto result = Matrix<N>::identity();
  for (int k = 0; k < N; ++k) {
    int pivot = k;
    for (int i = k + 1; i < N; ++i)
      if (std::norm(a(i, k)) > std::norm(a(pivot, k))) pivot = i;
    std::swap(a.rows[k], a.rows[pivot]);
    std::swap(result.rows[k], result.rows[pivot]);

    const Complex scale = 1.0 / a(k, k);
    for (int j = 0; j < N; ++j) {
      a(k, j) *= scale;
      result(k, j) *= scale;
    }
    for (int i = 0; i < N; ++i) {
      if (i == k) continue;
      const Complex factor = a(i, k);
      for (int j = 0; j < N; ++j) {
        a(i, j) -= factor * a(k, j);
        result(i, j) -= factor * result(k, j);
      }
    }
  }
  return result;
}

/// Acts on the component Inner * outer + inner, such as 3 * spin + colour.
template <int Outer, int Inner>
Matrix<Outer * Inner> tensor(const Matrix<Outer>& outer, const Matrix<Inner>& inner) {
  Matrix<Outer * Inner> product;
  for (int i = 0; i < Outer * Inner; ++i)
    for (int j = 0; j < Outer * Inner; ++j)
      product(i, j) = outer(i / Inner, j / Inner) * inner(i % Inner, j % Inner);
  return product;
}

/// out += a in, for N consecutive numbers.
template <int N>
void add_product(Complex* out, const Matrix<N>& a, const Complex* in) {
  for (int i = 0; i < N; ++i)
    for (int j = 0; j < N; ++j) out[i] += a(i, j) * in[j];
}

}  // namespace quarkline::reference
