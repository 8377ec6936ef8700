#pragma once

#include "quarkline/lattice/field.hpp"

namespace quarkline {

inline constexpr Directions all_directions{true, true, true, true};
inline constexpr Directions spatial_directions{true, true, true, false};

/// Links in double precision: column mu holds U_mu(x), which joins x to x + mu.
class GaugeField : public Field {
 public:
  static constexpr FieldShape links{FieldKind::colour_matrix, Precision::f64, Sites::all,
                                    dimensions};

  /// Unit links.
  explicit GaugeField(const Lattice& lattice);
  /// Takes over a field of the shape `links`.
  explicit GaugeField(Field field, Caller caller = Caller::current());

  [[nodiscard]] GaugeField copy() const { return GaugeField(Field::copy()); }
};

/// Independent links, uniform in SU(3).
GaugeField random_gauge(const Lattice& lattice, std::uint64_t seed);

}  // namespace quarkline
