#pragma once

#include <array>

#include "quarkline/solve/multigrid/matrix_view.hpp"

namespace quarkline {

/// out = added + scale A X for each matrix. Transfers, coarse hops and the set-up all spend their
/// arithmetic here. A may be several times as wide as X is tall: it is then a row of terms, and
/// term t multiplies the matrix x.matrix_of[t * term_stride + m].
struct MatrixProduct {
  MatrixView out;
  MatrixView a;
  MatrixView x;
  float scale = 1;
  MatrixView added;  ///< None by default. It may be `out`.
  int term_stride = 0;

  /// The part of `out` that is held in registers.
  template <class S, int Strips, int Columns>
  struct Tile {};

  template <class S>
  void select_variant(const auto& body) const {
    const auto with_strips = [&]<int Strips>(Static<Strips>) {
      constexpr int wide = S::size == 1 || S::size == 8 ? 4 : 2;
      const int down = out.rows / (Strips * S::size);
      if (out.columns == 1) return body(Tile<S, Strips, 1>{}, down);
      body(Tile<S, Strips, wide>{}, down * ((out.columns + wide - 1) / wide));
    };
    if constexpr (S::size > 1) {
      if (out.rows % (3 * S::size) == 0) return with_strips(Static<3>{});
      if (out.rows % (2 * S::size) == 0) return with_strips(Static<2>{});
    }
    with_strips(Static<1>{});
  }

  template <class S, int Strips, int Columns>
  QL_INLINE void operator()(Tile<S, Strips, Columns>, int m, int part) const {
    const int down = out.rows / (Strips * S::size);
    const int top = part % down * Strips * S::size;
    const int left = part / down * Columns;

    // A times the real parts of X, and A times its imaginary parts.
    std::array<S, std::size_t{Strips} * Columns> by_real{};
    std::array<S, std::size_t{Strips} * Columns> by_imaginary{};
    const MatrixView::Entry* entries = a.column(m, 0) + top;
    for (int term = 0; term * x.rows < a.columns; ++term) {
      std::array<const MatrixView::Entry*, Columns> factors;
      QL_UNROLL
      for (int c = 0; c < Columns; ++c)
        factors[c] = x.column(term * term_stride + m, left + c < out.columns ? left + c : left);
      for (int j = 0; j < x.rows; ++j, entries += a.column_stride) {
        QL_UNROLL
        for (int k = 0; k < Strips * Columns; ++k) {
          const S strip = S::at(entries + k % Strips * S::size);
          by_real[k] = by_real[k] + factors[k / Strips][j].re * strip;
          by_imaginary[k] = by_imaginary[k] + factors[k / Strips][j].im * strip;
        }
      }
    }
    QL_UNROLL
    for (int k = 0; k < Strips * Columns; ++k) {
      const int row = top + k % Strips * S::size;
      const int c = left + k / Strips;
      if (c >= out.columns) continue;
      S result = scale * (by_real[k] + by_imaginary[k].turned());
      if (added.data != nullptr) result = result + S::at(added.column(m, c) + row);
      result.put(out.column(m, c) + row);
    }
  }
};

}  // namespace quarkline
