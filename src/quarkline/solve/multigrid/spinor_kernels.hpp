#pragma once

#include <cstring>

#include "quarkline/algebra/gamma.hpp"
#include "quarkline/solve/krylov_kernels.hpp"

// The kernels of the finest level.

namespace quarkline {

using SingleSpinors = Format<F32, 12>;

/// Copies spinors to or from the matrices of their blocks: see Blocking.
struct CopyBlocks {
  FieldView field;
  std::byte* blocks;
  bool into_blocks;
  int slots;  ///< Of one column and chirality of a block.
  int columns;
  std::array<const int*, 2> block_of;  ///< For each parity.
  std::array<const int*, 2> slot_of;

  static void select_variant(const auto& body) { body(SingleSpinors{}); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    constexpr std::size_t slot_bytes = 12 * sizeof(float);
    const auto entry = [&](const std::array<const int*, 2>& table) {
      typename Site::Integer value;
      std::memcpy(&value, (site.parity == 0 ? table[0] : table[1]) + site.index, sizeof(value));
      return value;
    };
    const auto wanted = entry(slot_of) >= 0;
    if (!any(wanted)) return;
    const auto place = entry(block_of) * (2 * columns * slots) + entry(slot_of);
    Spinor<N> psi{};
    if (into_blocks) psi = load<F>(field, site, site.column);
    static_for<2>([&](auto half) {
      std::byte* records = blocks + slot_bytes * slots * (2 * site.column + half);
      if (into_blocks) {
        const auto part = HalfSpinor<N>::from([&](int i) { return psi[6 * half + i]; });
        Site::template scatter<float>(records, slot_bytes, place, wanted, encode<float>(part));
      } else {
        const auto part =
            decode<float>(Site::template gather<float, 12>(records, slot_bytes, place, wanted));
        psi.set_row(2 * half, part.row(0));
        psi.set_row(2 * half + 1, part.row(1));
      }
    });
    if (!into_blocks) store<F>(field, site, site.column, psi);
  }
};

/// Keeps one chirality. Given a direction, it then keeps -(1 - gamma_mu) / 4 of that on the lower
/// faces of the blocks. On their upper faces, a hop of the result is just the term of M that
/// reaches into the next block.
struct MakeProbe {
  FieldView out;
  FieldView in;
  int half;
  int direction;  ///< Or `dimensions` for none.
  int block_extent;

  static void select_variant(const auto& body) { body(SingleSpinors{}); }

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    using N = NumberOf<Site>;
    const auto whole = load<F>(in, site, site.column);
    auto psi = Spinor<N>::from([&](int i) { return broadcast<N>(i / 6 == half) * whole[i]; });
    static_for<dimensions>([&]<int Mu>(Static<Mu>) {
      if (Mu != direction) return;
      const N minus = broadcast<N>(-1);
      const N weight = select(site.coordinate(Mu) % block_extent == 0, broadcast<N>(-0.25), N{});
      Spinor<N> projected{};
      add_unprojected<Mu>(projected, weight * project<Mu>(psi, minus), minus);
      psi = projected;
    });
    store<F>(out, site, site.column, psi);
  }
};

/// The smoother scales each column of its source to a fixed norm, which suits 16 bits.
struct SmootherState {
  Precision precision;
  FieldView scaled;
  const OverlapSums* of_source;

  void select_variant(const auto& body) const {
    choose<SingleSpinors, Format<F16, 12>>(precision == Precision::f16, body);
  }
  /// The source over its scaled copy.
  [[nodiscard]] QL_INLINE double unit(int c) const { return std::sqrt(of_source[c].norm) / 256; }
};

struct SmootherStart : SmootherState {
  FieldView source;

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    const int c = site.column;
    const auto scale = broadcast<NumberOf<Site>>(reciprocal_or_zero(unit(c)));
    store<F>(scaled, site, c, scale * load<SingleSpinors>(source, site, c));
  }
};

/// Adds a scaled solution to x.
struct SmootherFinish : SmootherState {
  FieldView x;

  template <class F, class Site>
  QL_INLINE void operator()(F, const Site& site) const {
    const int c = site.column;
    const auto step = broadcast<NumberOf<Site>>(unit(c)) * load<F>(scaled, site, c);
    store<SingleSpinors>(x, site, c, load<SingleSpinors>(x, site, c) + step);
  }
};

}  // namespace quarkline
