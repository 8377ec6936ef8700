#pragma once

#include <vector>

#include "quarkline/core/types.hpp"
#include "quarkline/reference/matrix.hpp"

namespace quarkline::reference {

/// One fermion field on all sites of a torus, indexed [site][layer][component].
using Vector = std::vector<Complex>;

/// a x + b y
inline Vector combine(Complex a, const Vector& x, Complex b, Vector y) {
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = a * x[i] + b * y[i];
  return y;
}

/// Applies each site's own matrix, or its adjoint.
template <int N>
Vector at_each_site(const std::vector<Matrix<N>>& a, const Vector& psi, Dagger dagger) {
  Vector out(psi.size());
  for (std::size_t x = 0; x < a.size(); ++x)
    add_product(&out[N * x], dagger == Dagger::yes ? adjoint(a[x]) : a[x], &psi[N * x]);
  return out;
}

/// Applies a map of spinor fields to each layer of a field that has several.
Vector on_each_layer(Vector psi, int layers, const auto& map) {
  for (int s = 0; s < layers; ++s) {
    const auto place = [&](std::size_t i) { return (i / 12 * layers + s) * 12 + i % 12; };
    Vector layer(psi.size() / layers);
    for (std::size_t i = 0; i < layer.size(); ++i) layer[i] = psi[place(i)];
    layer = map(layer);
    for (std::size_t i = 0; i < layer.size(); ++i) psi[place(i)] = layer[i];
  }
  return psi;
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

  /// A^-1, where A is the part within a site.
  [[nodiscard]] virtual Vector divided(const Vector& psi, Dagger dagger) const = 0;
  /// A^-1 S
  [[nodiscard]] virtual Vector balanced(const Vector& psi, Dagger dagger) const {
    return dagger == Dagger::no ? divided(schur(psi, dagger), dagger)
                                : schur(divided(psi, dagger), dagger);
  }

  /// S^+ S and M^+ M, each of which is its own adjoint.
  [[nodiscard]] Vector normal_schur(const Vector& psi) const {
    return schur(schur(psi, Dagger::no), Dagger::yes);
  }
  [[nodiscard]] Vector normal_full(const Vector& psi) const {
    return full(full(psi, Dagger::no), Dagger::yes);
  }
};

}  // namespace quarkline::reference
