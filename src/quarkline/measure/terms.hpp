#pragma once

#include <array>

#include "quarkline/algebra/tensor.hpp"

// The source's side of a contraction is a table that the host writes: which columns of the
// propagators meet, and with what weight. So one short loop serves every gamma structure.

namespace quarkline {

struct Term {
  std::array<int, 4> index;  ///< Columns, unless the kernel says otherwise.
  Complex<double> weight;
};

/// A list of terms for each column of a launch.
struct TermsView {
  const Term* terms;
  const int* starts;

  template <class Body>
  QL_INLINE void for_each(int column, const Body& body) const {
    const int end = starts[column + 1];
    QL_ROLLED
    for (int i = starts[column]; i < end; ++i) body(terms[i]);
  }
};

/// A SpinMatrix, as a kernel sees it.
struct SpinEntries {
  std::array<Complex<double>, 16> entries;

  template <class N>
  [[nodiscard]] QL_INLINE Complex<N> at(int row, int column) const {
    return spread<N>(entries[4 * row + column]);
  }

  /// One spin component of the product with a spinor.
  template <class N>
  [[nodiscard]] QL_INLINE ColourVector<N> row_times(int row, const Spinor<N>& psi) const {
    ColourVector<N> sum{};
    QL_UNROLL
    for (int s = 0; s < 4; ++s) sum = add_product(sum, at<N>(row, s), psi.row(s));
    return sum;
  }

  template <class N>
  QL_INLINE Spinor<N> operator*(const Spinor<N>& psi) const {
    Spinor<N> product;
    QL_UNROLL
    for (int s = 0; s < 4; ++s) product.set_row(s, row_times(s, psi));
    return product;
  }
};

}  // namespace quarkline
