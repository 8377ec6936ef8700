#pragma once

#include <cstddef>

#include "quarkline/algebra/complex.hpp"

namespace quarkline {

/// Some consecutive matrices, or the coarse sites that they belong to.
struct Stretch {
  int first = 0;
  int count = 0;
};

/// Equally sized matrices, each stored column by column. The rows are a multiple of `row_unit`.
struct MatrixView {
  using Entry = Complex<float>;
  static constexpr int row_unit = 8;

  Entry* data = nullptr;
  int rows = 0;
  int columns = 0;
  std::size_t column_stride = 0;
  std::size_t matrix_stride = 0;
  const int* matrix_of = nullptr;  ///< If given, matrix m is found in stored matrix matrix_of[m],
  const int* slot_of = nullptr;    ///< and slot_of[m] times `rows` down, or nowhere if negative.

  [[nodiscard]] QL_INLINE bool has(int m) const { return slot_of == nullptr || slot_of[m] >= 0; }
  [[nodiscard]] QL_INLINE Entry* column(int m, int c) const {
    return data + (matrix_of != nullptr ? matrix_of[m] : m) * matrix_stride + c * column_stride +
           (slot_of != nullptr ? slot_of[m] * rows : 0);
  }

  [[nodiscard]] MatrixView with_rows(int first, int count) const {
    return {data + first, count, columns, column_stride, matrix_stride};
  }
  [[nodiscard]] MatrixView with_columns(int first, int count) const {
    return {data + first * column_stride, rows, count, column_stride, matrix_stride};
  }
  [[nodiscard]] MatrixView starting_at(int matrix) const {
    return {data + matrix * matrix_stride, rows, columns, column_stride, matrix_stride};
  }
  [[nodiscard]] MatrixView through(const int* matrices, const int* slots = nullptr) const {
    return {data, rows, columns, column_stride, matrix_stride, matrices, slots};
  }
  /// On every level, the upper half of the rows has gamma5 = 1, and the lower half gamma5 = -1.
  [[nodiscard]] MatrixView chiral_rows(int half) const {
    return with_rows(half * rows / 2, rows / 2);
  }
  [[nodiscard]] MatrixView chiral_columns(int half) const {
    return with_columns(half * columns / 2, columns / 2);
  }
};

}  // namespace quarkline
