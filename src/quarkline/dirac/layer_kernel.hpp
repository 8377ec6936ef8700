#pragma once

#include "quarkline/dirac/clover_view.hpp"

namespace quarkline {

/// One entry of a matrix between layers, for positive and for negative chirality.
template <class Real>
struct alignas(4 * sizeof(Real)) LayerEntry {
  Complex<Real> upper;
  Complex<Real> lower;
};

/// out_r = scale (sum_s M_rs in_s + C in_r) + x_r, where the clover matrix C and x may be absent.
/// Returns <with, out> and |out|^2 if `with` is given. The matrix is dense: the pass is bound by
/// memory even so, and reads its input once, which a recurrence in s could not.
struct MixLayers {
  /// The rows of the matrix, and the layers of the launch, are padded to a multiple of this.
  static constexpr int widest_tile = 4;

  Precision precision;
  const std::byte* entries;  ///< Indexed [s][r], in the type of the arithmetic.
  bool is_complex;
  int rows;
  int padded_rows;
  int inputs;
  CloverView clover;
  Coefficient clover_unit;
  Coefficient scale;
  FieldView out;
  FieldView in;
  FieldView x;
  FieldView with;

  template <class S>
  struct Variant : Format<S, 12> {
    using Storage = S;
    static constexpr bool flat = true;
    static constexpr int tile = gpu_target ? 16 / sizeof(typename S::Real) : 1;
    static constexpr int registers = 168;
    static constexpr int tiles_per_block = 3;
  };

  void select_variant(const auto& body) const {
    with_storage(precision, [&]<class S>(S) { body(Variant<S>{}); });
  }

  template <class V, class Site>
  QL_INLINE auto operator()(V, const Site& site) const {
    using N = NumberOf<Site>;
    const int column = site.column / padded_rows;
    const int first = site.column - column * padded_rows;
    std::array<N, 3 * std::size_t{V::tile}> overlaps{};
    if (first >= rows) return overlaps;

    std::array<Spinor<N>, V::tile> sums{};
    if (clover.words.data != nullptr) start_from_clover<V>(sums, site, column, first);
    if (is_complex) {
      add_layers<V, true>(sums, site, column, first);
    } else {
      add_layers<V, false>(sums, site, column, first);
    }

    QL_UNROLL
    for (int r = 0; r < V::tile; ++r) {
      if (first + r >= rows) continue;
      const Site at = on_layer(site, first + r);
      Spinor<N> result = scale.as<N>() * sums[r];
      if (x.data != nullptr) result += load<V>(x, at, column);
      if (with.data != nullptr) {
        const Complex<N> product = dot(load<V>(with, at, column), result);
        overlaps[3 * r] = product.re;
        overlaps[3 * r + 1] = product.im;
        overlaps[3 * r + 2] = norm2(result);
      }
      store<V>(out, at, column, result, out.streaming);
    }
    return overlaps;
  }

 private:
  template <class Site>
  QL_INLINE static Site on_layer(Site site, int layer) {
    site.layer = layer;
    return site;
  }

  /// Only doublets have a clover term, so only two rows do.
  template <class V, class Site>
  QL_INLINE void start_from_clover(auto& sums, const Site& site, int column, int first) const {
    std::array<Spinor<NumberOf<Site>>, V::tile == 1 ? 1 : 2> own;
    QL_UNROLL
    for (int r = 0; r < static_cast<int>(own.size()); ++r)
      own[r] = load<V>(in, on_layer(site, first + r), column);
    clover.multiply<typename V::Storage>(on_layer(site, 0), own);
    QL_UNROLL
    for (std::size_t r = 0; r < own.size(); ++r)
      sums[r] = clover_unit.as<NumberOf<Site>>() * own[r];
  }

  template <class V, bool IsComplex, class Site>
  QL_INLINE void add_layers(auto& sums, const Site& site, int column, int first) const {
    using N = NumberOf<Site>;
    using Entry = LayerEntry<typename V::Real>;
    // Tiles start at different layers, so that each finds in the cache what the others have read.
    int s = first < inputs ? first : 0;
    QL_ROLLED
    for (int step = 0; step < inputs; ++step) {
      const Spinor<N> psi = load<V>(in, on_layer(site, s), column);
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
