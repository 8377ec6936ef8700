#pragma once

#include <numbers>

#include "quarkline/dirac/actions.hpp"
#include "quarkline/measure/correlators.hpp"
#include "quarkline/measure/momenta.hpp"
#include "quarkline/reference/random.hpp"
#include "support/fields.hpp"

// Moves whole lattices between the plain host types and fields on any rank grid.

namespace quarkline {

/// Two ranks split time, and four split x and z.
inline Lattice lattice_on_ranks(const Coordinates& extents, const Directions& partition = {}) {
  ContextOptions options{.partition = partition};
  if (Communicator::world().size() == 4) options.ranks = Coordinates{2, 1, 2, 1};
  return {test_context(options), extents};
}

/// The field whose entry is value(number of the global site, column, component).
template <class Value>
Field field_of(const Lattice& lattice, const FieldShape& shape, const Value& value) {
  const reference::Torus torus(lattice.extents());
  Values values;
  for (const Coordinates& x : sites_of(lattice.geometry()))
    for (int column = 0; column < shape.columns; ++column)
      for (int i = 0; i < components(shape.kind); ++i)
        values.push_back(value(torus.site(x), column, i));
  Field field(lattice, shape);
  field.upload(values);
  return field;
}

inline GaugeField links_on(const Lattice& lattice, const reference::Links& u) {
  return GaugeField(field_of(lattice, GaugeField::links,
                             [&](int site, int mu, int i) { return u(site, mu)(i / 3, i % 3); }));
}

/// exp(i p (x - origin))
inline std::complex<double> plane_wave(const Momentum& n, const Coordinates& x,
                                       const Coordinates& origin, const Coordinates& extents) {
  double turns = 0;
  for (int mu = 0; mu < 3; ++mu) turns += 1.0 * n[mu] * (x[mu] - origin[mu]) / extents[mu];
  return std::polar(1.0, 2 * std::numbers::pi * turns);
}

/// The largest difference over the largest expected value, which must not be zero.
inline double deviation(const Values& found, const Values& expected) {
  if (found.size() != expected.size()) return HUGE_VAL;
  double difference = 0;
  double size = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (std::isnan(std::abs(found[i]))) return HUGE_VAL;
    difference = std::max(difference, std::abs(found[i] - expected[i]));
    size = std::max(size, std::abs(expected[i]));
  }
  return difference / size;
}

}  // namespace quarkline
