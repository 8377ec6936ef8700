#pragma once

#include <vector>

#include "quarkline/core/types.hpp"
#include "quarkline/reference/matrix.hpp"

namespace quarkline::reference {

/// One fermion field on all sites of a torus, indexed [site][component].
using Vector = std::vector<Complex>;

/// a x + b y
inline Vector combine(Complex a, const Vector& x, Complex b, Vector y) {
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = a * x[i] + b * y[i];
  return y;
}

/// A Dirac operator written for clarity, with no code in common with the kernels that it checks.
/// Every form acts on both parities at once: the hop exchanges them, and the Schur complement is
/// the even one on the even sites and the odd one on the odd sites.
class Dirac {
 public:
  virtual ~Dirac() = default;

  /// Complex numbers at each site.
  [[nodiscard]] virtual int components() const = 0;

  [[nodiscard]] virtual Vector hop(const Vector& psi, Dagger dagger) const = 0;
  [[nodiscard]] virtual Vector schur(const Vector& psi, Dagger dagger) const = 0;
  [[nodiscard]] virtual Vector full(const Vector& psi, Dagger dagger) const = 0;

  /// S^+ S and M^+ M, each of which is its own adjoint.
  [[nodiscard]] Vector normal_schur(const Vector& psi) const {
    return schur(schur(psi, Dagger::no), Dagger::yes);
  }
  [[nodiscard]] Vector normal_full(const Vector& psi) const {
    return full(full(psi, Dagger::no), Dagger::yes);
  }
};

}  // namespace quarkline::reference
