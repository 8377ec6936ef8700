#pragma once

#include <numeric>

#include "quarkline/reference/dirac.hpp"

namespace quarkline::reference {

inline constexpr double mass = 0.1;

inline Complex dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Complex{}, std::plus<>(),
                            [](Complex x, Complex y) { return std::conj(x) * y; });
}

/// |a - b| / |b|
inline double distance(const Vector& a, const Vector& b) {
  const Vector difference = combine(1, a, -1, b);
  return std::sqrt(dot(difference, difference).real() / dot(b, b).real());
}

/// Applies one matrix to the spinor at every site.
inline Vector spin_rotated(const SpinMatrix& spin, const Vector& psi) {
  const SpinColourMatrix matrix = tensor(spin, ColourMatrix::identity());
  Vector out(psi.size());
  for (std::size_t i = 0; i < psi.size(); i += 12) add_product(&out[i], matrix, &psi[i]);
  return out;
}

inline constexpr std::array twist_angles{0.3, -1.1, 2.0, 2.9};
inline const BoundaryPhases twisted_boundary{
    std::polar(1.0, twist_angles[0]), std::polar(1.0, twist_angles[1]),
    std::polar(1.0, twist_angles[2]), std::polar(1.0, twist_angles[3])};

}  // namespace quarkline::reference
