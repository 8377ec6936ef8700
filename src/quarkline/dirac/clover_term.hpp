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
};

struct CloverCoefficients {
  double diagonal = 0;
  double csw_space = 0;
  double csw_time = 0;
  bool open_time = false;
  double cf = 1;
  /// For a doublet, mu^2 - epsilon^2. The inverse is then that of the square plus this.
  std::optional<double> square_shift;
};

/// The Hermitian site-diagonal part of the clover operator, mass included.
struct CloverTerm {
  CloverTerm(const GaugeField& links, const CloverCoefficients& coefficients);

  PackedClover matrix;
  std::optional<PackedClover> inverse;  ///< Absent if it would lose more than four digits.
  double inverse_spread = 0;            ///< A bound on the norm of inverse - 1 / diagonal.
};

}  // namespace quarkline
