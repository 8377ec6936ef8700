#pragma once

#include "quarkline/algebra/gamma.hpp"
#include "quarkline/dirac/clover_view.hpp"
#include "quarkline/gauge/paths.hpp"
#include "quarkline/lattice/work.hpp"

namespace quarkline {

/// Builds A = diagonal - 1/2 sum_{mu<nu} csw gamma_mu gamma_nu F_munu and its inverse, with one
/// column for each chirality. It returns how large they are, and stores them if given somewhere to.
struct BuildClover : InDouble {
  /// The largest part in A, in its inverse and of 1 / pivot; and |1 / A - 1 / diagonal|^2.
  static constexpr int results = 4;
  static constexpr Combine combine = Combine::maximum;

  struct Output {
    double scale;
    std::array<CloverView, 3> by_precision;
  };
  FieldView strength;
  double diagonal;
  double csw_space;
  double csw_time;
  bool open_time;
  double boundary_shift;  ///< Of the diagonal, next to an open boundary.
  bool inverts_square;    ///< Whether the inverse is that of A^2 + square_shift.
  double square_shift;
  std::array<Output, 2> outputs;  ///< A, and its inverse.

  template <class N>
  using Square = std::array<HalfSpinor<N>, 6>;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    Square<N> a = build(site);
    const HermitianBlock<N> term = folded(a);
    if (inverts_square) a = shifted_square(a);
    const N growth = invert(a);
    const HermitianBlock<N> inverse = folded(a);
    QL_ROLLED
    for (int i = 0; i < 2; ++i) write(site, outputs[i], i == 0 ? term : inverse);
    N spread{};
    QL_UNROLL
    for (int i = 0; i < 6; ++i) {
      a[i][i].re -= reciprocal_or_zero(diagonal);
      spread += norm2(a[i]);
    }
    return std::array{largest_entry(term.numbers), largest_entry(inverse.numbers), growth,
                      magnitude(spread)};
  }

  template <class Site>
  QL_INLINE Square<NumberOf<Site>> build(const Site& site) const {
    using N = NumberOf<Site>;
    const auto t = global_coordinate(site, time_direction);
    const auto from_end = site.map->global_extents[time_direction] - 1 - t;
    const N shift = select(t == 1 || from_end == 1, broadcast<N>(boundary_shift), N{});
    const N weight =
        select(t == 0 || from_end == 0, broadcast<N>(open_time ? 0 : -0.5), broadcast<N>(-0.5));
    Square<N> a{};
    QL_UNROLL
    for (int i = 0; i < 6; ++i) a[i][i].re = diagonal + shift;
    static_for<planes>([&](auto n) {
      const double csw = plane(n).nu == time_direction ? csw_time : csw_space;
      const auto f = (csw * weight) * load<Links>(strength, site, n);
      static_for<2>([&](auto spin) {
        constexpr Plane p = plane(decltype(n)::value);
        constexpr GammaEntry upper = gamma_entry(p.mu, p.nu, spin.value);
        constexpr GammaEntry lower = gamma_entry(p.mu, p.nu, spin.value + 2);
        const N sign = broadcast<N>(site.column == 0 || upper.power == lower.power ? 1 : -1);
        QL_UNROLL
        for (int i = 0; i < 9; ++i) {
          auto& entry = a[3 * spin + i / 3](upper.column, i % 3);
          entry = entry + sign * times_i<upper.power>(f[i]);
        }
      });
    });
    return a;
  }

  template <class N>
  [[nodiscard]] QL_INLINE Square<N> shifted_square(const Square<N>& a) const {
    Square<N> rows = a;
    QL_ROLLED
    for (int i = 0; i < 6; ++i) {
      HalfSpinor<N> row{};
      QL_UNROLL
      for (int k = 0; k < 6; ++k) row = add_product(row, rows[i][k], a[k]);
      rows[i] = row;
      rows[i][i].re += square_shift;
    }
    return rows;
  }

  /// Gauss-Jordan in place. It cannot pivot without branching, so it reports the largest 1 / pivot.
  template <class N>
  QL_INLINE static N invert(Square<N>& a) {
    N growth{};
    QL_UNROLL
    for (int k = 0; k < 6; ++k) {
      const N reciprocal = 1 / a[k][k].re;
      growth = larger(growth, magnitude(reciprocal));
      a[k][k] = {broadcast<N>(1), N{}};
      a[k] = reciprocal * a[k];
      QL_UNROLL
      for (int i = 0; i < 6; ++i) {
        if (i == k) continue;
        const Complex<N> factor = -a[i][k];
        a[i][k] = {N{}, N{}};
        a[i] = add_product(a[i], factor, a[k]);
      }
    }
    return growth;
  }

  template <class N>
  QL_INLINE static HermitianBlock<N> folded(const Square<N>& a) {
    HermitianBlock<N> block;
    QL_UNROLL
    for (int n = 0; n < 36; ++n) {
      const int i = n / 6;
      const int j = n % 6;
      if (j < i) block.numbers[HermitianBlock<N>::below(i, j)] = a[i][j];
      if (j == i && i % 2 == 0) block.numbers[i / 2] = {a[i][i].re, a[i + 1][i + 1].re};
    }
    return block;
  }

  template <class Site, class N>
  QL_INLINE static void write(const Site& site, const Output& output,
                              const HermitianBlock<N>& block) {
    if (output.by_precision[0].words.data == nullptr) return;
    const auto scaled = broadcast<N>(output.scale) * block.numbers;
    const auto write_as = [&]<class S>(S, const CloverView& view) {
      using Packing = CloverView::Packing<S>;
      site.template write_words<CloverView::site_words<S>>(
          records(view.words, site, 0), site.column * Packing::words, Packing::encode(scaled));
    };
    write_as(F64{}, output.by_precision[0]);
    write_as(F32{}, output.by_precision[1]);
    write_as(F16{}, output.by_precision[2]);
  }
};

/// Multiplies by scale + i twist gamma5, and by a clover matrix and its series if there is one.
struct MultiplyAtSites {
  Precision precision;
  CloverView clover;
  TwistSeries series;
  Coefficient scale;
  Coefficient twist;
  FieldView field;

  void select_variant(const auto& body) const { with_storage(precision, body); }

  template <class S, class Site>
  QL_INLINE void operator()(S, const Site& site) const {
    using F = Format<S, 12>;
    using N = NumberOf<Site>;
    std::array psi{load<F>(field, site, site.column)};
    if (clover.words.data != nullptr) clover.multiply<S>(site, psi, series);
    store<F>(field, site, site.column, add_twist(scale.as<N>() * psi[0], twist.as<N>(), psi[0]));
  }
};

}  // namespace quarkline
