#pragma once

#include <complex>
#include <vector>

namespace quarkline {

/// A small matrix on the host, such as the coefficients of some columns in terms of others.
class DenseMatrix {
 public:
  using Entry = std::complex<double>;

  /// Of zeros.
  DenseMatrix(int rows, int columns)
      : rows_(rows), columns_(columns), entries_(static_cast<std::size_t>(rows) * columns) {}

  /// With entry(row, column) in each place.
  static DenseMatrix from(int rows, int columns, const auto& entry) {
    DenseMatrix result(rows, columns);
    for (int j = 0; j < columns; ++j)
      for (int i = 0; i < rows; ++i) result(i, j) = entry(i, j);
    return result;
  }

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  /// Column by column.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  Entry& operator()(int row, int column) { return entries_[place(row, column)]; }
  const Entry& operator()(int row, int column) const { return entries_[place(row, column)]; }

  [[nodiscard]] DenseMatrix block(int top, int left, int rows, int columns) const {
    return from(rows, columns, [&](int i, int j) { return (*this)(top + i, left + j); });
  }
  void add_block(int top, int left, const DenseMatrix& block) {
    for (int j = 0; j < block.columns(); ++j)
      for (int i = 0; i < block.rows(); ++i) (*this)(top + i, left + j) += block(i, j);
  }

  friend DenseMatrix operator-(const DenseMatrix& a) {
    return from(a.rows(), a.columns(), [&](int i, int j) { return -a(i, j); });
  }

 private:
  [[nodiscard]] std::size_t place(int row, int column) const {
    return static_cast<std::size_t>(column) * rows_ + row;
  }

  int rows_;
  int columns_;
  std::vector<Entry> entries_;
};

}  // namespace quarkline
