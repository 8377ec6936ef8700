#pragma once

#include "quarkline/lattice/access.hpp"
#include "quarkline/lattice/work.hpp"

// These serve users and the outer steps of solvers, so their arithmetic is always in double.

namespace quarkline {

struct Axpby {
  static constexpr int max_columns = 16;

  FormatChoice x_format;
  FormatChoice y_format;
  FieldView x;
  FieldView y;
  std::array<Complex<double>, max_columns> a;
  std::array<Complex<double>, max_columns> b;

  template <class XFormat, class YFormat>
  struct Variant {
    using Real = double;
    using X = XFormat;
    using Y = YFormat;
  };

  void select_variant(const auto& body) const {
    x_format.among_all([&]<class X>(X) {
      y_format.among_all([&]<class Y>(Y) {
        if constexpr (X::size == Y::size) body(Variant<X, Y>{});
      });
    });
  }

  template <class V, class Site>
  QL_INLINE void operator()(V, const Site& site) const {
    using N = NumberOf<Site>;
    const int c = site.column;
    Tensor<N, V::Y::size> sum{};
    if (a[c].re != 0 || a[c].im != 0) sum = spread<N>(a[c]) * load<typename V::X>(x, site, c);
    if (b[c].re != 0 || b[c].im != 0) {
      sum = add_product(sum, spread<N>(b[c]), load<typename V::Y>(y, site, c));
    }
    store<typename V::Y>(y, site, c, sum);
  }
};

/// <x, y> and |y|^2, as an Overlap holds them.
struct Dot {
  static constexpr int results = 3;

  FormatChoice format;
  FieldView x;
  FieldView y;

  void select_variant(const auto& body) const { format.in_double(body); }

  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    const auto right = load<F>(y, site, site.column);
    const auto product = dot(load<F>(x, site, site.column), right);
    return std::array{product.re, product.im, norm2(right)};
  }
};

struct LargestEntry {
  static constexpr int results = 1;
  static constexpr Combine combine = Combine::maximum;

  FormatChoice format;
  FieldView x;

  void select_variant(const auto& body) const { format.in_double(body); }

  template <class F, class Site>
  QL_INLINE auto operator()(F, const Site& site) const {
    return std::array{largest_entry(load<F>(x, site, site.column))};
  }
};

}  // namespace quarkline
