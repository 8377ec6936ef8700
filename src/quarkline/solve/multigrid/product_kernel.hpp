#pragma once

#include <array>

#include "quarkline/solve/multigrid/matrix_product.hpp"
#include "quarkline/solve/multigrid/run_on_matrices.hpp"

namespace quarkline {

/// A MatrixProduct on a CPU's vectors.
struct VectorProduct : MatrixProduct {
  /// The part of `out` that is held in registers.
  template <class S, int Strips, int Columns, bool Packed>
  struct Tile {};

  template <class S>
  void select_variant(const auto& body) const {
    const auto with_shape = [&]<int Strips, int Columns>(Static<Strips>, Static<Columns>) {
      const int tiles = out.rows / (Strips * S::size) * ((out.columns + Columns - 1) / Columns);
      if (is_packed()) return body(Tile<S, Strips, Columns, true>{}, tiles);
      body(Tile<S, Strips, Columns, false>{}, tiles);
    };
    const auto with_strips = [&](auto strips) {
      constexpr int wide = S::size == 8 ? 4 : 2;
      out.columns == 1 ? with_shape(strips, Static<1>{}) : with_shape(strips, Static<wide>{});
    };
    if constexpr (tuned_target) {
      if (out.rows % (3 * S::size) == 0) return with_strips(Static<3>{});
    }
    out.rows % (2 * S::size) == 0 ? with_strips(Static<2>{}) : with_strips(Static<1>{});
  }

  template <class S, int Strips, int Columns, bool Packed>
  QL_INLINE void operator()(Tile<S, Strips, Columns, Packed> /*tile*/, int m, int part) const {
    const int tiles_down = out.rows / (Strips * S::size);
    const int top = part % tiles_down * Strips * S::size;
    const int left = part / tiles_down * Columns;
    // A times the real parts of X, and A times its imaginary parts.
    std::array<S, std::size_t{Strips} * Columns> by_real{};
    auto by_imaginary = by_real;
    const MatrixView::Entry* column = a.column(m, 0) + (Packed ? top / 2 : top);
    for (int term = 0; term * x.rows < a.columns; ++term) {
      std::array<const MatrixView::Entry*, Columns> factors;
      QL_UNROLL
      for (int c = 0; c < Columns; ++c) factors[c] = factor(term, m, left + c);
      for (int j = 0; j < x.rows; ++j, column += a.column_stride) {
        QL_UNROLL
        for (int k = 0; k < Strips * Columns; ++k) {
          const int row = k % Strips * S::size;
          const S strip = Packed ? S::unpacked(column + row / 2) : S::at(column + row);
          by_real[k] = by_real[k] + factors[k / Strips][j].re * strip;
          by_imaginary[k] = by_imaginary[k] + factors[k / Strips][j].im * strip;
        }
      }
    }
    QL_UNROLL
    for (int k = 0; k < Strips * Columns; ++k) {
      finish(m, top + k % Strips * S::size, left + k / Strips,
             by_real[k] + by_imaginary[k].turned());
    }
  }
};

template <Target For>
void run_on_matrices(const Queue& queue, Stretch matrices, const MatrixProduct& product) {
  run_on_matrices<For>(queue, matrices, VectorProduct{product});
}

}  // namespace quarkline
