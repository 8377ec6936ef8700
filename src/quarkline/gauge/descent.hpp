#pragma once

#include "quarkline/gauge/gauge_field.hpp"
#include "quarkline/lattice/border.hpp"

// What stout smearing and the gradient flow share: moving SU(3) links down a gauge action.

namespace quarkline {

/// Z = TA(C U^+), where C is (1 - 8 rectangle) times the staples of the plaquettes, plus
/// `rectangle` times those of the rectangles.
struct Force {
  double rectangle = 0;
  bool zeuthen = false;  ///< Applies 1 + D_mu^2 / 12 to Z_mu.
  Directions directions = all_directions;
};

/// A generator of SU(3) for each link. Unlike a Field, it takes only the eight numbers.
class GeneratorField {
 public:
  explicit GeneratorField(const Lattice& lattice);
  [[nodiscard]] FieldView view() const;

 private:
  std::size_t parity_bytes_;
  Buffer storage_;
};

/// X = force_weight Z + earlier_weight earlier
struct Exponent {
  double force_weight = 0;
  double earlier_weight = 0;
  FieldView earlier;  ///< Of a GeneratorField, or empty.
  FieldView kept;     ///< Where X goes, if anywhere. It may be `earlier`.
};

/// exp(X) U. Both fields of links are on the grown lattice, with their borders filled. Only
/// the first two rows of a link are read, and only those are set: reunitarise() adds the third.
Field descend(Border& border, const Field& links, const Force& force, const Exponent& exponent);

}  // namespace quarkline
