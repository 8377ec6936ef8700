#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <optional>
#include <vector>

namespace quarkline {

/// The two eigenspaces of gamma5.
enum class Chirality : std::uint8_t { positive, negative };
inline constexpr std::array both_chiralities{Chirality::positive, Chirality::negative};

/// A map between the layers of spinors that commutes with gamma5: one matrix for each chirality.
class LayerMatrix {
 public:
  /// Of zeros.
  LayerMatrix(int rows, int columns);
  static LayerMatrix diagonal(const std::vector<std::complex<double>>& entries);
  static LayerMatrix identity(int layers);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  std::complex<double>& operator()(Chirality chirality, int row, int column) {
    return entries_.at(position(chirality, row, column));
  }
  std::complex<double> operator()(Chirality chirality, int row, int column) const {
    return entries_.at(position(chirality, row, column));
  }

  friend LayerMatrix operator+(LayerMatrix a, const LayerMatrix& b);
  friend LayerMatrix operator-(const LayerMatrix& a, const LayerMatrix& b) { return a + -1.0 * b; }
  friend LayerMatrix operator*(double factor, LayerMatrix a);
  friend LayerMatrix operator*(const LayerMatrix& a, const LayerMatrix& b);
  [[nodiscard]] LayerMatrix adjoint() const;
  /// Empty if it would lose more than four digits.
  [[nodiscard]] std::optional<LayerMatrix> inverse() const;

 private:
  [[nodiscard]] std::size_t position(Chirality chirality, int row, int column) const {
    return (static_cast<std::size_t>(chirality) * rows_ + row) * columns_ + column;
  }
  [[nodiscard]] double largest_modulus() const;

  int rows_;
  int columns_;
  std::vector<std::complex<double>> entries_;
};

}  // namespace quarkline
