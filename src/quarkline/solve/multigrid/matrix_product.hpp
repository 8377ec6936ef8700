#pragma once

#include "quarkline/solve/multigrid/matrix_view.hpp"

namespace quarkline {

/// out = scale A X + added_scale added, for each matrix. Transfers, coarse hops and the set-up all
/// spend their arithmetic here. A may be packed(). It may be several times as wide as X is tall: it
/// is then a row of terms, and term t multiplies the matrix x.matrix_of[t * term_stride + m].
/// A CPU does it in product_kernel.hpp, and a GPU in tensor_product.cuh.
struct MatrixProduct {
  MatrixView out;
  MatrixView a;
  MatrixView x;
  float scale = 1;
  MatrixView added;  ///< None by default. It may be `out`.
  float added_scale = 1;
  int term_stride = 0;

  [[nodiscard]] bool is_packed() const { return a.rows < out.rows; }
  /// Column c of what a term multiplies. A tile that reaches past the batch repeats its last.
  [[nodiscard]] QL_INLINE const MatrixView::Entry* factor(int term, int m, int c) const {
    return x.column(term * term_stride + m, c < out.columns ? c : out.columns - 1);
  }

  /// Takes a strip of A X.
  template <class S>
  QL_INLINE void finish(int m, int row, int c, const S& product) const {
    if (c >= out.columns) return;
    S result = scale * product;
    if (added.data != nullptr) result = result + added_scale * S::at(added.column(m, c) + row);
    result.put(out.column(m, c) + row);
  }
};

}  // namespace quarkline
