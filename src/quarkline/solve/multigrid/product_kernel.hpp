#pragma once

#include <array>

#include "quarkline/solve/multigrid/matrix_view.hpp"

namespace quarkline {

/// out = scale A X + added_scale added, for each matrix. Transfers, coarse hops and the set-up all
/// spend their arithmetic here. A may be packed(). It may be several times as wide as X is tall: it
/// is then a row of terms, and term t multiplies the matrix x.matrix_of[t * term_stride + m].
struct MatrixProduct {
  MatrixView out;
  MatrixView a;
  MatrixView x;
  float scale = 1;
  MatrixView added;  ///< None by default. It may be `out`.
  float added_scale = 1;
  int term_stride = 0;

  /// The part of `out` that is held in registers.
  template <class S, int Strips, int Columns, bool Packed>
  struct Tile {
    using Strip = S;
    using Sums = std::array<S, std::size_t{Strips} * Columns>;
    static constexpr int strips = Strips;
    static constexpr int rows = Strips * S::size;
    static constexpr int columns = Columns;
    /// The columns of A in one turn of the loop. A CUDA thread has their loads in flight together.
    static constexpr int depth = S::in_thread ? MatrixView::row_unit / Columns : 1;

    QL_INLINE static S strip_of_a(const MatrixView::Entry* column, int row) {
      return Packed ? S::unpacked(column + row / 2) : S::at(column + row);
    }
  };

  template <class S>
  void select_variant(const auto& body) const {
    const auto with_shape = [&]<int Strips, int Columns>(Static<Strips>, Static<Columns>) {
      const int tiles = out.rows / (Strips * S::size) * ((out.columns + Columns - 1) / Columns);
      if (a.rows < out.rows) return body(Tile<S, Strips, Columns, true>{}, tiles);
      body(Tile<S, Strips, Columns, false>{}, tiles);
    };
    const auto with_strips = [&](auto strips) {
      constexpr int wide = S::in_thread || S::size == 8 ? 4 : 2;
      out.columns == 1 ? with_shape(strips, Static<1>{}) : with_shape(strips, Static<wide>{});
    };
    if constexpr (!S::in_thread && tuned_target) {
      if (out.rows % (3 * S::size) == 0) return with_strips(Static<3>{});
    }
    if constexpr (!S::in_thread) {
      if (out.rows % (2 * S::size) == 0) return with_strips(Static<2>{});
    }
    with_strips(Static<1>{});
  }

  [[nodiscard]] constexpr int summands() const { return a.columns; }

  /// What some columns of A contribute to a tile of A X.
  template <class T>
  [[nodiscard]] QL_INLINE typename T::Sums sum(T, int m, int part, Stretch some) const {
    const int top = top_of<T>(part);
    const int left = left_of<T>(part);
    // A times the real parts of X, and A times its imaginary parts.
    typename T::Sums by_real{};
    typename T::Sums by_imaginary{};
    const MatrixView::Entry* column = a.column(m, some.first);
    for (int next = some.first, end = next + some.count; next < end;) {
      const int term = next / x.rows;
      const int first = next - term * x.rows;
      const int count = end - next < x.rows - first ? end - next : x.rows - first;
      next += count;
      std::array<const MatrixView::Entry*, T::columns> factors;
      QL_UNROLL
      for (int c = 0; c < T::columns; ++c)
        factors[c] =
            x.column(term * term_stride + m, left + c < out.columns ? left + c : left) + first;
      for (int j = 0; j < count; j += T::depth) {
        QL_UNROLL
        for (int k = 0; k < T::strips * T::columns; ++k) {
          const auto run = EntryRun<T::depth>::at(factors[k / T::strips] + j);
          QL_UNROLL
          for (int i = 0; i < T::depth; ++i) {
            const auto strip =
                T::strip_of_a(column + i * a.column_stride, top + k % T::strips * T::Strip::size);
            by_real[k] = by_real[k] + run.entries[i].re * strip;
            by_imaginary[k] = by_imaginary[k] + run.entries[i].im * strip;
          }
        }
        column += T::depth * a.column_stride;
      }
    }
    QL_UNROLL
    for (int k = 0; k < T::strips * T::columns; ++k)
      by_real[k] = by_real[k] + by_imaginary[k].turned();
    return by_real;
  }

  template <class T>
  QL_INLINE void finish(T, int m, int part, const typename T::Sums& sums) const {
    using S = typename T::Strip;
    QL_UNROLL
    for (int k = 0; k < T::strips * T::columns; ++k) {
      const int row = top_of<T>(part) + k % T::strips * S::size;
      const int c = left_of<T>(part) + k / T::strips;
      if (c >= out.columns) continue;
      S result = scale * sums[k];
      if (added.data != nullptr) result = result + added_scale * S::at(added.column(m, c) + row);
      result.put(out.column(m, c) + row);
    }
  }

  template <class T>
  [[nodiscard]] QL_INLINE int top_of(int part) const {
    return part % (out.rows / T::rows) * T::rows;
  }
  template <class T>
  [[nodiscard]] QL_INLINE int left_of(int part) const {
    return part / (out.rows / T::rows) * T::columns;
  }
};

}  // namespace quarkline
