#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "quarkline/lattice/blas.hpp"
#include "support/test_context.hpp"

namespace quarkline {

using Values = std::vector<std::complex<double>>;

/// This rank alone, with no halos: what every rank grid has to reproduce.
inline Context alone() { return test_context({.communicator = Communicator()}); }

/// |a - b| / |b| of the worst column, or infinity for a NaN.
inline double relative_difference(const Field& a, const Field& b) {
  Field difference = a.to(Precision::f64);
  axpby(-1, b.to(Precision::f64), 1, difference);
  const std::vector<double> sizes = norm2(b);
  double worst = 0;
  for (int c = 0; const double squared : norm2(difference)) {
    worst = std::isnan(squared) ? HUGE_VAL : std::max(worst, std::sqrt(squared / sizes[c]));
    ++c;
  }
  return worst;
}

/// The global coordinates of a rank's sites, in the order of Field::download(). Those of a border
/// are wrapped into the lattice.
inline std::vector<Coordinates> sites_of(const Geometry& geometry) {
  std::vector<Coordinates> sites(volume(geometry.local_extents()));
  for (int number = 0; Coordinates& x : sites) {
    int rest = number++;
    for (int mu = 0; mu < dimensions; ++mu) {
      const int extent = geometry.extents()[mu];
      x[mu] = (geometry.origin()[mu] + rest % geometry.local_extents()[mu] + extent) % extent;
      rest /= geometry.local_extents()[mu];
    }
  }
  return sites;
}

/// What a rank with this geometry should hold of a field that one rank holds whole.
inline Values box_of(const Field& whole, const Geometry& geometry) {
  const Values all = whole.download();
  const Coordinates& n = geometry.extents();
  const std::ptrdiff_t per_site = std::ssize(all) / volume(n);
  Values part;
  for (const Coordinates& x : sites_of(geometry)) {
    const auto first =
        all.begin() + per_site * (x[0] + n[0] * (x[1] + n[1] * (x[2] + n[2] * x[3])));
    part.insert(part.end(), first, first + per_site);
  }
  return part;
}

template <class Error = InputError, class... Texts>
auto refuses_naming(const Texts&... texts) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(texts)...));
}

}  // namespace quarkline
