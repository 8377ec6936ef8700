#pragma once

#include <span>
#include <vector>

#include "quarkline/lattice/dense_matrix.hpp"

// Each level smooths its even-odd system (1 - K) y = r with y = p(K) r for a fixed polynomial p.
// Unlike Krylov steps, that takes no sums over the lattice, and no pass but the hops themselves.

namespace quarkline {

/// The real coefficients, from the constant up, that leave the least of a sample s as a residual.
/// The overlaps are those of s, K s, ..., up to one power more than the degree. If they are not
/// finite, neither are the coefficients.
std::vector<double> fit_polynomial(const DenseMatrix& overlaps);

/// 1 - (1 - K) p(K), which takes r to its residual.
std::vector<double> residual_polynomial(std::span<const double> p);

/// y = p(K) r by Horner's rule, where step(out, a, in, b) sets out = a K in + b r.
template <class Vectors>
void apply_polynomial(std::span<const double> p, Vectors& y, Vectors& spare, const Vectors& r,
                      const auto& step) {
  const Vectors* in = &r;
  for (auto j = std::ssize(p) - 2; j >= 0; --j) {
    Vectors& out = j % 2 == 0 ? y : spare;
    step(out, in == &r ? p.back() : 1, *in, p[j]);
    in = &out;
  }
}

}  // namespace quarkline
