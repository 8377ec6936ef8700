#pragma once

#include "quarkline/gauge/gauge_field.hpp"
#include "quarkline/reference/random.hpp"
#include "support/fields.hpp"

namespace quarkline {

inline constexpr Coordinates small_extents{4, 6, 4, 4};

/// The small lattice on all ranks, with halos in x and t even on one.
inline Lattice split_lattice() {
  return {test_context({.partition = {true, false, false, true}}), small_extents};
}
inline Lattice whole_lattice() { return {alone(), small_extents}; }

inline reference::Links rough_host_links(std::uint64_t seed) {
  return reference::RandomFields(seed).rough_links(reference::Torus(small_extents));
}

/// The field whose matrices are matrix_at(site, column), for the reference's numbers of the sites.
inline Field matrices_on(const Lattice& lattice, int columns, const auto& matrix_at) {
  const reference::Torus torus(lattice.extents());
  Values values;
  for (const Coordinates& x : sites_of(lattice.geometry())) {
    for (int column = 0; column < columns; ++column) {
      const reference::ColourMatrix matrix = matrix_at(torus.site(x), column);
      for (const auto& row : matrix.rows) values.insert(values.end(), row.begin(), row.end());
    }
  }
  Field field(lattice, GaugeField::links.with_columns(columns));
  field.upload(values);
  return field;
}

inline GaugeField links_on(const Lattice& lattice, const reference::Links& links) {
  return GaugeField(matrices_on(lattice, dimensions, links));
}

/// This rank's matrices, with the column fastest.
inline std::vector<reference::ColourMatrix> host_matrices(const Field& field) {
  const Values values = field.download();
  std::vector<reference::ColourMatrix> matrices(values.size() / 9);
  for (int i = 0; i < std::ssize(values); ++i) matrices[i / 9](i / 3 % 3, i % 3) = values[i];
  return matrices;
}

inline double difference_from(const GaugeField& links, const reference::Links& expected) {
  return relative_difference(links, links_on(links.lattice(), expected));
}

/// Expects of work(links) the reference's result, and the same bits with and without halos.
inline void expect_on_every_grid(const reference::Links& start, const reference::Links& expected,
                                 const auto& work) {
  const GaugeField whole = work(links_on(whole_lattice(), start));
  EXPECT_LT(difference_from(whole, expected), 5e-15);
  const GaugeField split = work(links_on(split_lattice(), start));
  EXPECT_TRUE(split.download() == box_of(whole, split.lattice().geometry()));
}

}  // namespace quarkline
