#pragma once

#include "quarkline/dirac/clover_view.hpp"

namespace quarkline {

/// One entry of a matrix between layers, for positive and for negative chirality.
template <class Real>
struct alignas(4 * sizeof(Real)) LayerEntry {
  Complex<Real> upper;
  Complex<Real> lower;
};

/// sum_s M_rs psi_s + C psi_r for a tile of rows r, where the clover matrix C may be absent. M is
/// dense, so that each psi_s is read once, which a recurrence in s could not do.
struct LayerProduct {
  const std::byte* entries = nullptr;  ///< Indexed [s][r], in the type of the arithmetic.
  bool is_complex = false;
  int padded_rows = 0;
  int inputs = 0;
  CloverView clover;
  Coefficient clover_unit;

  /// Turns psi_r into C psi_r.
  template <class V, class Site, std::size_t Tile>
  QL_INLINE void start(const Site& site, std::array<Spinor<NumberOf<Site>>, Tile>& own) const {
    clover.multiply<typename V::Storage>(site, own);
    QL_UNROLL
    for (auto& psi : own) psi = clover_unit.as<NumberOf<Site>>() * psi;
  }

  /// Adds the sum over s, where psi_s is input(s).
  template <class V>
  QL_INLINE void add(auto& sums, int first_row, const auto& input) const {
    is_complex ? add_layers<V, true>(sums, first_row, input)
               : add_layers<V, false>(sums, first_row, input);
  }

 private:
  template <class V, bool IsComplex, class N, std::size_t Tile>
  QL_INLINE void add_layers(std::array<Spinor<N>, Tile>& sums, int first, const auto& input) const {
    using Entry = LayerEntry<typename V::Real>;
    // Tiles start at different layers, so that each finds in the cache what the others have read.
    int s = first < inputs ? first : 0;
    QL_ROLLED
    for (int step = 0; step < inputs; ++step) {
      const Spinor<N> psi = input(s);
      QL_UNROLL
      for (int r = 0; r < V::tile; ++r) {
        const Entry entry = reinterpret_cast<const Entry*>(entries)[s * padded_rows + first + r];
        QL_UNROLL
        for (int i = 0; i < 12; ++i) {
          const auto m = i < 6 ? entry.upper : entry.lower;
          const Complex<N> factor{broadcast<N>(m.re), broadcast<N>(m.im)};
          sums[r][i] =
              IsComplex ? add_product(sums[r][i], factor, psi[i]) : sums[r][i] + factor.re * psi[i];
        }
      }
      s = s + 1 < inputs ? s + 1 : 0;
    }
  }
};

}  // namespace quarkline
