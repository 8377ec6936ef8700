#pragma once

#include <optional>

#include "quarkline/dirac/clover_view.hpp"
#include "quarkline/dirac/packed_field.hpp"
#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// A matrix on each site's spin and colour, in every precision.
struct PackedClover {
  double unit = 0;  ///< What a decoded entry has to be multiplied by.
  ByPrecision<PackedField> packed;

  [[nodiscard]] CloverView view(Precision precision) const { return {packed(precision).view()}; }
  /// In place.
  void multiply(Field& field) const;
};

/// The site-diagonal part of the clover operator, mass included.
struct CloverTerm {
  CloverTerm(const GaugeField& links, double diagonal, double csw);

  PackedClover matrix;
  std::optional<PackedClover> inverse;  ///< Absent if it would lose more than four digits.
};

}  // namespace quarkline
