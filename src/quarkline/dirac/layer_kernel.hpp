#pragma once

#include "quarkline/dirac/layer_product.hpp"

namespace quarkline {

/// out = scale (M + C) in + x, where x may be absent. Returns <with, out> and |out|^2 if `with` is
/// given.
struct MixLayers {
  /// The rows of the matrix, and the layers of the launch, are padded to a multiple of this.
  static constexpr int widest_tile = 4;

  Precision precision;
  LayerProduct product;
  int rows;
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
    const int column = site.column / product.padded_rows;
    const int first = site.column - column * product.padded_rows;
    std::array<N, 3 * std::size_t{V::tile}> overlaps{};
    if (first >= rows) return overlaps;

    const auto input = [&](int s) { return load<V>(in, on_layer(site, s), column); };
    std::array<Spinor<N>, V::tile> sums{};
    if (product.clover.words.data != nullptr) {
      // Only doublets have a clover term, so only two rows do.
      std::array<Spinor<N>, V::tile == 1 ? 1 : 2> own;
      QL_UNROLL
      for (int r = 0; r < static_cast<int>(own.size()); ++r) own[r] = input(first + r);
      product.start<V>(on_layer(site, 0), own);
      QL_UNROLL
      for (std::size_t r = 0; r < own.size(); ++r) sums[r] = own[r];
    }
    product.add<V>(sums, first, input);

    QL_UNROLL
    for (int r = 0; r < V::tile; ++r) {
      if (first + r >= rows) continue;
      const Site at = on_layer(site, first + r);
      Spinor<N> result = scale.as<N>() * sums[r];
      if (x.data != nullptr) result += load<V>(x, at, column);
      if (with.data != nullptr) {
        const Complex<N> overlap = dot(load<V>(with, at, column), result);
        overlaps[3 * r] = overlap.re;
        overlaps[3 * r + 1] = overlap.im;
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
};

}  // namespace quarkline
