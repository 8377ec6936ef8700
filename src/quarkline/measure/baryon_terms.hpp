#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/measure/spin_matrix.hpp"

namespace quarkline {

/// The weights of the Wick contraction in which the outer quarks of (u^T G d) u keep their places,
/// and of the one in which they swap.
struct WickWeights {
  double direct = 1;
  double exchange = -1;
};

/// Calls add(source spin, columns of the three quarks, weight) for each term of the source
/// eps ubar (dbar bar(G) ubar^T).
template <class Add>
void for_each_baryon_term(const SpinMatrix& gamma, WickWeights wick, const Add& add) {
  const SpinMatrix source = bar(gamma);
  for (int spins = 0; spins < 64; ++spins) {
    const int first = spins / 16;
    const int second = spins / 4 % 4;
    const int open = spins % 4;
    for (int a = 0; a < 3; ++a) {
      for (const int sign : {1, -1}) {
        const int i = 3 * first + a;
        const int j = 3 * second + (a + 3 + sign) % 3;
        const int k = 3 * open + (a + 3 - sign) % 3;
        add(open, std::array{i, j, k}, sign * wick.direct * source(second, first));
        add(open, std::array{k, j, i}, sign * wick.exchange * source(second, first));
      }
    }
  }
}

inline void require_baryon_quarks(const Field& up, const Field& down, const Caller& caller) {
  require_shape(up, up.lattice(), {.columns = 12}, caller);
  require_alike(up, down, caller);
}

}  // namespace quarkline
