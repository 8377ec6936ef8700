#pragma once

#include "quarkline/algebra/matrix.hpp"
#include "quarkline/algebra/storage.hpp"
#include "quarkline/lattice/field_kind.hpp"
#include "quarkline/lattice/site_map.hpp"

// What kernels use to reach fields and coordinates, on a ThreadSite or a VectorSite alike.

namespace quarkline {

template <class Site>
using NumberOf = Site::Number;

/// The compile-time side of a field: how it is stored, and how many complex numbers a site has.
template <class StorageType, int Size>
struct Format : StorageType {
  static constexpr int size = Size;
};
using Links = Format<F64, 9>;

/// The same storage, with arithmetic in double.
template <class F>
using Widened = Format<Storage<typename F::Stored, double>, F::size>;

/// The run-time side.
struct FormatChoice {
  FieldKind kind;
  Precision precision;

  template <class Body>
  void among_fermions(const Body& body) const {
    with_storage(precision, [&]<class S>(S) { choose<Format<S, 3>, Format<S, 12>>(kind, body); });
  }
  /// Colour matrices are always in double precision.
  template <class Body>
  void among_all(const Body& body) const {
    if (kind == FieldKind::colour_matrix) return body(Links{});
    among_fermions(body);
  }
  /// Any storage, with arithmetic in double.
  template <class Body>
  void in_double(const Body& body) const {
    among_all([&]<class F>(F) { body(Widened<F>{}); });
  }
};

/// The base of kernels that have one form, in double precision.
struct InDouble {
  template <class Body>
  static void select_variant(const Body& body) {
    body(F64{});
  }
};

template <class Site>
QL_INLINE std::byte* records(const FieldView& field, const Site& site, int column) {
  return field.data + site.parity * field.parity_bytes + column * field.column_bytes +
         site.layer * field.layer_bytes;
}

/// The value at the kernel's own site. At a neighbour it still needs site.aligned().
template <class F, class Site>
QL_INLINE auto load(const FieldView& field, const Site& site, int column) {
  return decode<Scalar<NumberOf<Site>>>(
      site.template read<typename F::Stored, 2 * F::size>(records(field, site, column)));
}

template <class F, class Site>
QL_INLINE void store(const FieldView& field, const Site& site, int column,
                     const Tensor<NumberOf<Site>, F::size>& value, bool streaming = false) {
  using Stored = F::Stored;
  site.template write<Stored>(records(field, site, column), encode<Stored>(value), streaming);
}

/// Has a CPU ask for one of so many parts of what load() will read at the next sites.
template <class F, int Parts = 1, class Site>
QL_INLINE void prefetch_next(const FieldView& field, Site site, int column, int part = 0) {
  site.template prefetch_next<typename F::Stored, 2 * F::size, Parts>(records(field, site, column),
                                                                      part);
}

/// U_mu at any site.
template <class Site>
QL_INLINE Matrix<NumberOf<Site>> link(const FieldView& links, const Site& site, int mu) {
  prefetch_next<Links>(links, site, mu);
  return site.aligned(load<Links>(links, site, mu));
}

template <class Site>
QL_INLINE auto global_coordinate(const Site& site, int mu) {
  const int extent = site.map->global_extents[mu];
  // Only the sites of a border lie outside the lattice.
  const auto x = site.coordinate(mu) + site.map->origin[mu];
  const auto raised = x < 0 ? x + extent : x;
  return raised >= extent ? raised - extent : raised;
}

/// The lexicographic number of the site in the whole lattice.
template <class Site>
QL_INLINE auto global_index(const Site& site) {
  Like<std::uint64_t, NumberOf<Site>> index{};
  QL_UNROLL
  for (int mu = dimensions - 1; mu >= 0; --mu) {
    index = index * static_cast<std::uint64_t>(site.map->global_extents[mu]) +
            convert<std::uint64_t>(global_coordinate(site, mu));
  }
  return index;
}

template <class Site>
QL_INLINE auto inside(const Box& box, const Site& site) {
  const auto within = [&](int mu) {
    const auto x = site.coordinate(mu);
    return x >= box.lower[mu] && x < box.upper[mu];
  };
  return within(0) && within(1) && within(2) && within(3);
}

/// The lexicographic number of the site in a box that holds it.
template <class Site>
QL_INLINE auto index_in(const Box& box, const Site& site) {
  typename Site::Integer index{};
  QL_UNROLL
  for (int mu = dimensions - 1; mu >= 0; --mu) {
    index = index * (box.upper[mu] - box.lower[mu]) + site.coordinate(mu) - box.lower[mu];
  }
  return index;
}

}  // namespace quarkline
