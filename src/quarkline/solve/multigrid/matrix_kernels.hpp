#pragma once

#include "quarkline/solve/krylov_kernels.hpp"
#include "quarkline/solve/multigrid/matrix_view.hpp"
#include "quarkline/solve/multigrid/strip.hpp"

namespace quarkline {

/// The base of kernels that write each strip of `out` on its own.
struct ByStrips {
  MatrixView out;

  template <class S>
  void select_variant(const auto& body) const {
    body(S{}, out.rows / S::size * out.columns);
  }
  template <class S>
  [[nodiscard]] QL_INLINE int column_of(int part) const {
    return part / (out.rows / S::size);
  }
  template <class S>
  [[nodiscard]] QL_INLINE int row_of(int part) const {
    return part % (out.rows / S::size) * S::size;
  }
};

struct SetZero : ByStrips {
  template <class S>
  QL_INLINE void operator()(S, int m, int part) const {
    S{}.put(out.column(m, column_of<S>(part)) + row_of<S>(part));
  }
};

/// Rounds the matrices to 16 bits, into a matrix of half as many rows.
struct PackHalves : ByStrips {
  MatrixView packed;

  template <class S>
  QL_INLINE void operator()(S, int m, int part) const {
    const int c = column_of<S>(part);
    const int row = row_of<S>(part);
    S::at(out.column(m, c) + row).pack(packed.column(m, c) + row / 2);
  }
};

/// out = added + scale x, for the matrices that both have.
struct ScaledSum : ByStrips {
  MatrixView x;
  float scale = 1;
  MatrixView added;  ///< None by default.

  template <class S>
  QL_INLINE void operator()(S, int m, int part) const {
    if (!out.has(m) || !x.has(m)) return;
    const int c = column_of<S>(part);
    const int row = row_of<S>(part);
    S result = scale * S::at(x.column(m, c) + row);
    if (added.data != nullptr) result = result + S::at(added.column(m, c) + row);
    result.put(out.column(m, c) + row);
  }
};

/// A basis holds several batches side by side. This subtracts from each column its projections on
/// its own column of each batch, given their BasisOverlaps.
struct SubtractProjections : ByStrips {
  MatrixView basis;
  const OverlapSums* sums;

  template <class S>
  QL_INLINE void operator()(S, int m, int part) const {
    const int c = column_of<S>(part);
    const int row = row_of<S>(part);
    S rest = S::at(out.column(m, c) + row);
    for (int k = c; k < basis.columns; k += out.columns) {
      const auto weight = spread<float>(-reciprocal_or_zero(sums[k].norm) * sums[k].product);
      rest = rest + times(weight, S::at(basis.column(m, k) + row));
    }
    rest.put(out.column(m, c) + row);
  }
};

/// Partial sums of <basis_kc, x_c> and |basis_kc|^2, one for each group of matrices.
struct BasisOverlaps {
  MatrixView basis;
  MatrixView x;
  int matrices;
  int group_size;
  int groups;
  double* partials;

  template <class S>
  void select_variant(const auto& body) const {
    body(S{}, basis.columns);
  }

  template <class S>
  QL_INLINE void operator()(S, int group, int k) const {
    std::array<S, 3> sums{};
    for (int m = group * group_size; m < (group + 1) * group_size && m < matrices; ++m) {
      const MatrixView::Entry* left = basis.column(m, k);
      const MatrixView::Entry* right = x.column(m, k % x.columns);
      for (int row = 0; row < x.rows; row += S::size) {
        const S a = S::at(left + row);
        const S b = S::at(right + row);
        sums = {sums[0] + a.times_parts(b), sums[1] + a.turned().times_parts(b),
                sums[2] + a.times_parts(a)};
      }
    }
    QL_UNROLL
    for (int i = 0; i < 3; ++i)
      partials[static_cast<std::size_t>(3 * k + i) * groups + group] = sum_of_parts(sums[i]);
  }
};

/// out = x^+, or gamma5 x^+ gamma5.
struct MatrixAdjoint : ByStrips {
  MatrixView x;
  bool with_gamma5 = false;

  template <class S>
  QL_INLINE void operator()(S, int m, int part) const {
    const int c = column_of<S>(part);
    const int row = row_of<S>(part);
    const bool flips = with_gamma5 && (2 * row < out.rows) != (2 * c < out.columns);
    const MatrixView::Entry* from = x.column(m, row) + c;
    S strip;
    QL_UNROLL
    for (int i = 0; i < S::size; ++i, from += x.column_stride) {
      strip.parts[2 * i] = from->re;
      strip.parts[2 * i + 1] = -from->im;
    }
    ((flips ? -1.0F : 1.0F) * strip).put(out.column(m, c) + row);
  }
};

/// The base of kernels that work through a square matrix in place. Its columns are dealt out to the
/// members of a team.
struct InPlace {
  MatrixView a;

  template <class S>
  static void select_variant(const auto& body) {
    body(S{}, S::team);
  }
};

/// Inverts A by Gauss-Jordan elimination. It needs no pivoting, since
/// A is triangular, or the Dirac operator within a block, whose Hermitian part is positive.
struct MatrixInverse : InPlace {
  template <class S>
  QL_INLINE void operator()(S, int m, int member) const {
    for (int k = 0; k < a.rows; ++k) {
      MatrixView::Entry* pivotal = a.column(m, k);
      const MatrixView::Entry reciprocal = (1 / norm2(pivotal[k])) * conj(pivotal[k]);
      S::wait_for_team();
      for (int i = member; i < a.rows; i += S::team)
        pivotal[i] = i == k ? reciprocal : reciprocal * pivotal[i];
      S::wait_for_team();
      for (int j = member; j < a.rows; j += S::team) {
        if (j == k) continue;
        MatrixView::Entry* other = a.column(m, j);
        const MatrixView::Entry factor = -other[k];
        other[k] = {};
        for (int i = 0; i < a.rows; i += S::size)
          (S::at(other + i) + times(factor, S::at(pivotal + i))).put(other + i);
      }
      S::wait_for_team();
    }
  }
};

/// Turns a positive A into the upper triangular R with R^+ R = A + shift diag A, row by row.
struct CholeskyFactor : InPlace {
  float shift = 0;

  template <class S>
  QL_INLINE void operator()(S, int m, int member) const {
    constexpr float least_pivot = 1e-7F;
    for (int i = 0; i < a.rows; ++i) {
      MatrixView::Entry* pivotal = a.column(m, i);
      const auto rest_of = [&](const MatrixView::Entry* r) {
        MatrixView::Entry rest = r[i];
        for (int k = 0; k < i; ++k) rest = add_product(rest, -conj(pivotal[k]), r[k]);
        return rest;
      };
      const float diagonal = pivotal[i].re;
      const float pivot =
          square_root(larger(rest_of(pivotal).re + shift * diagonal, least_pivot * diagonal));
      S::wait_for_team();
      if (member == 0) pivotal[i] = {pivot, 0};
      for (int j = i + 1 + member; j < a.rows; j += S::team) {
        a.column(m, j)[i] = (1 / pivot) * rest_of(a.column(m, j));
        pivotal[j] = {};
      }
      S::wait_for_team();
    }
  }
};

}  // namespace quarkline
