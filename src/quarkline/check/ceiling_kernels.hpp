#pragma once

#include "quarkline/lattice/access.hpp"

namespace quarkline {

/// STREAM's a = b + 3 c, on the three columns of a spinor field.
struct Triad : InDouble {
  FieldView field;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    using F = Format<F64, 12>;
    store<F>(field, site, 0,
             load<F>(field, site, 1) + broadcast<NumberOf<Site>>(3) * load<F>(field, site, 2));
  }
};

/// Enough independent multiply-adds to fill every pipeline.
struct MultiplyAdds {
  static constexpr int results = 1;
  static constexpr int rounds = 1000;
  static constexpr int flops_per_site = 2 * 12 * rounds;
  float factor;
  float offset;

  static void select_variant(const auto& body) { body(F32{}); }

  template <class Site>
  QL_INLINE auto operator()(F32, const Site& site) const {
    using N = NumberOf<Site>;
    auto chains = HalfSpinor<N>::from([&](int i) {
      return Complex<N>{convert<float>(site.coordinate(0) + i),
                        convert<float>(site.coordinate(1) + i)};
    });
    const auto shift = HalfSpinor<N>::from([&](int) { return spread<N>({offset, offset}); });
    for (int round = 0; round < rounds; ++round) chains = broadcast<N>(factor) * chains + shift;
    return std::array{norm2(chains)};
  }
};

}  // namespace quarkline
