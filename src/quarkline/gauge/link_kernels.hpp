#pragma once

#include "quarkline/algebra/su2.hpp"
#include "quarkline/lattice/access.hpp"
#include "quarkline/lattice/work.hpp"

// Kernels that look at one link at a time.

namespace quarkline {

struct SetUnitLinks : InDouble {
  FieldView links;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    store<Links>(links, site, site.column, identity<NumberOf<Site>>());
  }
};

struct Reunitarise : InDouble {
  FieldView links;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    store<Links>(links, site, site.column, reunitarised(load<Links>(links, site, site.column)));
  }
};

struct ProjectToU3 : InDouble {
  FieldView links;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    store<Links>(links, site, site.column, unitary_factor(load<Links>(links, site, site.column)));
  }
};

struct ProjectToSu3 : InDouble {
  FieldView links;
  bool to_largest_trace;

  template <class Site>
  QL_INLINE void operator()(F64, const Site& site) const {
    const auto v = load<Links>(links, site, site.column);
    auto u = special_unitary_factor(v);
    if (to_largest_trace) u = maximise_trace(u, v);
    store<Links>(links, site, site.column, reunitarised(u));
  }
};

/// The largest entry of U U^+ - 1, zero links included.
struct DistanceFromU3 : InDouble {
  static constexpr int results = 1;
  static constexpr Combine combine = Combine::maximum;
  FieldView links;
  Box own_box;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const auto u = load<Links>(links, site, site.column);
    return std::array{
        select(inside(own_box, site), largest_entry(u * adjoint(u) - identity<N>()), N{})};
  }
};

struct DistanceFromSu3 : InDouble {
  static constexpr int results = 1;
  static constexpr Combine combine = Combine::maximum;
  FieldView links;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    using N = NumberOf<Site>;
    const auto u = load<Links>(links, site, site.column);
    const Complex<N> det = determinant(u);
    const N distance = larger(largest_entry(u * adjoint(u) - identity<N>()),
                              larger(magnitude(det.re - 1), magnitude(det.im)));
    return std::array{largest_entry(u) == 0 ? N{} : distance};
  }
};

struct LinkTrace : InDouble {
  static constexpr int results = 1;
  FieldView links;

  template <class Site>
  QL_INLINE auto operator()(F64, const Site& site) const {
    return std::array{trace(load<Links>(links, site, site.column)).re};
  }
};

}  // namespace quarkline
