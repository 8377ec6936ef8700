#pragma once

#include "quarkline/lattice/access.hpp"
#include "quarkline/lattice/work.hpp"

// Each "column" of these launches is a tile of a matrix product that fits in registers. A tile that
// reaches past a field repeats its last column.

namespace quarkline {

/// Tiles of X^+ Y. Those of the same rows are adjacent, and each is stored row by row.
struct InnerProducts {
  FormatChoice format;
  FieldView x;
  FieldView y;
  int x_columns;
  int y_columns;

  template <class F, bool Narrow>
  struct Variant : F {
    static constexpr int height = F::size == 3 ? 4 : 2;
    static constexpr int width = Narrow ? 1 : height;
    static constexpr int tiles_per_block = 4;
  };

  void select_variant(const auto& body) const {
    format.among_fermions(
        [&]<class F>(F) { choose<Variant<F, false>, Variant<F, true>>(y_columns == 1, body); });
  }

  template <class V, class Site>
  QL_INLINE auto operator()(V, const Site& site) const {
    using N = NumberOf<Site>;
    const int across = (y_columns + V::width - 1) / V::width;
    const int top = site.column / across * V::height;
    const int left = site.column % across * V::width;
    std::array<Tensor<N, V::size>, V::width> right;
    QL_UNROLL
    for (int j = 0; j < V::width; ++j)
      right[j] = load<V>(y, site, left + j < y_columns ? left + j : y_columns - 1);
    std::array<N, std::size_t{2} * V::height * V::width> sums;
    QL_UNROLL
    for (int i = 0; i < V::height; ++i) {
      const auto row = load<V>(x, site, top + i < x_columns ? top + i : x_columns - 1);
      QL_UNROLL
      for (int j = 0; j < V::width; ++j) {
        const Complex<N> product = dot(row, right[j]);
        sums[2 * (i * V::width + j)] = product.re;
        sums[2 * (i * V::width + j) + 1] = product.im;
      }
    }
    return sums;
  }
};

/// Y = X C, or Y += X C.
struct Combinations {
  FormatChoice format;
  FieldView x;
  FieldView y;
  int x_columns;
  int y_columns;
  bool adds;
  /// Complex numbers of the arithmetic's precision, indexed [tile][row][column in the tile].
  const std::byte* coefficients;

  template <class F, int Width>
  struct Variant : F {
    static constexpr int width = Width;
    static constexpr int tiles_per_block = 4;
  };

  void select_variant(const auto& body) const {
    format.among_fermions([&]<class F>(F) {
      choose<Variant<F, F::size == 3 ? 4 : 2>, Variant<F, 1>>(y_columns == 1, body);
    });
  }

  template <class V, class Site>
  QL_INLINE void operator()(V, const Site& site) const {
    using N = NumberOf<Site>;
    const int left = site.column * V::width;
    const auto* c = reinterpret_cast<const Complex<typename V::Real>*>(coefficients) +
                    std::ptrdiff_t{left} * x_columns;
    std::array<Tensor<N, V::size>, V::width> sums{};
    QL_UNROLL
    for (int j = 0; j < V::width; ++j)
      if (adds && left + j < y_columns) sums[j] = load<V>(y, site, left + j);
    for (int i = 0; i < x_columns; ++i, c += V::width) {
      const auto term = load<V>(x, site, i);
      QL_UNROLL
      for (int j = 0; j < V::width; ++j)
        sums[j] = add_product(sums[j], {broadcast<N>(c[j].re), broadcast<N>(c[j].im)}, term);
    }
    QL_UNROLL
    for (int j = 0; j < V::width; ++j)
      if (left + j < y_columns) store<V>(y, site, left + j, sums[j]);
  }
};

}  // namespace quarkline
