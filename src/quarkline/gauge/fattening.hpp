#pragma once

#include "quarkline/gauge/fat_links.hpp"
#include "quarkline/lattice/border.hpp"

// The parts of asqtad and HISQ smearing, which their force retraces. Fields are on a grown lattice.

namespace quarkline {

/// The weights of the link itself, of paths with 3, 5 and 7 links, and of the straight paths.
struct Fattening {
  double c1 = 0, c3 = 0, c5 = 0, c7 = 0, lepage = 0, naik = 0;
};

inline constexpr Fattening fat7{.c1 = 1.0 / 8, .c3 = 1.0 / 16, .c5 = 1.0 / 64, .c7 = 1.0 / 384};

/// What HISQ does to the projected links.
constexpr Fattening hisq_second_level(double naik_epsilon) {
  return {1 + naik_epsilon / 8, fat7.c3, fat7.c5, fat7.c7, -1.0 / 8, -(1 + naik_epsilon) / 24};
}

/// With S_nu[X] for the two staples around X, and nu, rho, sigma all different, the fat link is
///   c1 U + sum_nu S_nu[ c3 U + sum_rho S_rho[ c5 U + c7 S_sigma[U] ] ] + Lepage's term.
/// For unitary links, Lepage's term is sum_nu (S_nu[S_nu[U]] - 2 U), and needs no product of its
/// own. This evaluates it from the inside out, for `count` directions mu at a time.
class NestedStaples {
 public:
  NestedStaples(const Lattice& lattice, int count);

  /// Fills both levels for the directions from `lowest` on, with `core` for the innermost U.
  void compute(const Field& sides, const Field& core, const Fattening& c, int lowest) const;
  /// The last level, after compute() with the same arguments: one column for each direction.
  void finish(const Field& fat, const Field& sides, const Field& core, const Fattening& c,
              int lowest) const;

  /// Each has a column for each direction other than mu: sigma here,
  Field inner;   ///< c5 / c7 U + S_sigma[U]
  Field middle;  ///< and nu here, for what S_nu acts on.
};

Field fatten(Border& border, const Field& u, Fattening c);
/// The fat and the three-hop links, on the rank's own sites.
ImprovedLinks improve(Border& border, const Field& u, const Fattening& c);

}  // namespace quarkline
