#pragma once

#include <cstdint>
#include <random>

#include "quarkline/reference/dirac.hpp"
#include "quarkline/reference/links.hpp"

namespace quarkline::reference {

/// Test fields that depend on the seed alone, on every rank and with every compiler.
class RandomFields {
 public:
  explicit RandomFields(std::uint64_t seed) : engine_(seed) {}

  /// Real and imaginary parts are multiples of 2^-10 in [-1, 1), so 16-bit storage is exact.
  Vector fermion(const Torus& torus, int components);
  /// An SU(3) matrix for each site.
  std::vector<ColourMatrix> gauge_transformation(const Torus& torus);
  /// SU(3) links that are about as rough as those of a real ensemble, in a random gauge. Unlike
  /// wholly random links, they keep HISQ's projection well conditioned.
  Links rough_links(const Torus& torus);

 private:
  Complex number();
  ColourMatrix matrix();

  std::mt19937_64 engine_;
};

}  // namespace quarkline::reference
