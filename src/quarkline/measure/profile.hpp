#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/measure/momenta.hpp"

namespace quarkline {

/// exp(2 pi i k / n), exactly at multiples of a quarter turn.
std::complex<double> root_of_unity(int k, int n);

/// A function of the site that is a product f(x) g(y) h(z) k(t). It starts as 1.
class Profile {
 public:
  explicit Profile(const Lattice& lattice);

  /// Multiplies by factor(x_mu).
  template <class Factor>
  Profile& times(int mu, const Factor& factor) {
    for (int x = 0; auto& value : axes_.at(mu)) value *= factor(x++);
    return *this;
  }
  /// Keeps the sites with this coordinate.
  Profile& only_at(int mu, int coordinate);
  /// Multiplies by exp(i p (x - origin)).
  Profile& with_wave(const Momentum& momentum, const Coordinates& origin);
  /// Multiplies by (-1)^(x_mu - origin_mu) for each of some directions.
  Profile& with_signs(const Directions& directions, const Coordinates& origin);

  /// Where the profile is zero the field becomes zero, whatever it held.
  void multiply(Field& field) const;
  /// The profile times a unit vector, in one column for each component.
  [[nodiscard]] Field unit_columns(FieldKind kind) const;

 private:
  void apply(Field& field, bool to_unit_vectors) const;

  Lattice lattice_;
  std::array<std::vector<std::complex<double>>, dimensions> axes_;
};

}  // namespace quarkline
