#include "quarkline/measure/profile.hpp"

#include <numbers>

#include "quarkline/lattice/device_table.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/measure/source_kernels.hpp"

namespace quarkline {

std::complex<double> root_of_unity(int k, int n) {
  const int quarters = 4 * ((k % n + n) % n);
  std::complex<double> root = std::polar(1.0, std::numbers::pi / 2 * (quarters % n) / n);
  for (int turn = 0; turn < quarters / n; ++turn) root = {-root.imag(), root.real()};
  return root;
}

Profile::Profile(const Lattice& lattice) : lattice_(lattice) {
  for (int mu = 0; mu < dimensions; ++mu) axes_.at(mu).assign(lattice.extents()[mu], 1);
}

Profile& Profile::only_at(int mu, int coordinate) {
  return times(mu, [&](int x) { return x == coordinate ? 1 : 0; });
}

Profile& Profile::with_wave(const Momentum& momentum, const Coordinates& origin) {
  for (int mu = 0; mu < time_direction; ++mu) {
    const int n = lattice_.extents()[mu];
    times(mu, [&](int x) { return root_of_unity(momentum[mu] % n * (x - origin[mu]), n); });
  }
  return *this;
}

Profile& Profile::with_signs(const Directions& directions, const Coordinates& origin) {
  for (int mu = 0; mu < dimensions; ++mu)
    if (directions[mu]) times(mu, [&](int x) { return root_of_unity(x - origin[mu], 2); });
  return *this;
}

void Profile::multiply(Field& field) const { apply(field, false); }

Field Profile::unit_columns(FieldKind kind) const {
  Field field = Field::uninitialised(lattice_, {.kind = kind, .columns = components(kind)});
  apply(field, true);
  return field;
}

void Profile::apply(Field& field, bool to_unit_vectors) const {
  std::vector<std::complex<double>> factors;
  for (const auto& axis : axes_) factors.insert(factors.end(), axis.begin(), axis.end());
  const Buffer table = device_table(lattice_.context(), factors);
  launch(field, ApplyProfile{field.shape().kind, field.view(), table.data<Complex<double>>(),
                             to_unit_vectors});
}

}  // namespace quarkline
