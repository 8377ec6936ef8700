#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/measure/spin_matrix.hpp"

namespace quarkline {

/// Calls add(column of u, column of d, colour left over, weight) for each term of the diquark
/// eps dbar bar(G) ubar^T at the source.
template <class Add>
void for_each_diquark_term(const SpinMatrix& gamma, const Add& add) {
  const SpinMatrix source = bar(gamma);
  for (int spins = 0; spins < 16; ++spins) {
    const int of_u = spins / 4;
    const int of_d = spins % 4;
    for (int a = 0; a < 3; ++a) {
      for (const int sign : {1, -1}) {
        add(3 * of_u + a, 3 * of_d + (a + 3 + sign) % 3, (a + 3 - sign) % 3,
            1.0 * sign * source(of_d, of_u));
      }
    }
  }
}

inline void require_baryon_quarks(const Field& up, const Field& down, const Caller& caller) {
  require_shape(up, up.lattice(), {.columns = 12}, caller);
  require_alike(up, down, caller);
}

}  // namespace quarkline
