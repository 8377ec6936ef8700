#pragma once

#include "quarkline/dirac/clover_term.hpp"

// The matrices within a site that a hop can apply as it writes its result.

namespace quarkline {

/// scale * clover + i twist gamma5, where a null clover is 1.
struct SiteTerm {
  double scale = 1;
  const PackedClover* clover = nullptr;
  double twist = 0;
};

/// (scale + i twist gamma5) * clover * the sum of a TwistSeries, where a null clover is 1.
struct SiteFactor {
  double scale = 1;
  const PackedClover* clover = nullptr;
  double twist = 0;
  double centre = 0;       ///< g in the series.
  std::complex<double> z;  ///< For positive chirality.
  double convergence = 0;  ///< A bound on the ratio of its terms.

  /// 1 / (A + i mu gamma5), where A is the clover term if there is one, and else the diagonal.
  /// Empty if that is singular, or cannot be found to nearly full precision.
  static std::optional<SiteFactor> inverse(double diagonal, const std::optional<CloverTerm>& clover,
                                           double mu);

  [[nodiscard]] TwistSeries series(Precision precision) const;
  /// In place, in a pass of its own.
  void multiply(Field& field) const;
};

/// What a decoded entry has to be multiplied by.
inline double unit_or_one(const PackedClover* clover) {
  return clover != nullptr ? clover->unit : 1;
}

}  // namespace quarkline
