#pragma once

#include "quarkline/solve/eigen/spectrum.hpp"

namespace quarkline {

struct EigenOptions {
  int count = 1;
  /// On |A v - lambda v|. By default 1e-10, 1e-4 or 1e-1, as the precision allows.
  std::optional<double> tolerance;
  /// In which the operator is applied. The vectors have it too, but at least 32 bits.
  Precision precision = Precision::f64;
  int block_size = 4;  ///< The columns that the operator is applied to at once.
  /// The vectors held during the search. By default `count` and as many more, or 16 more blocks.
  std::optional<int> basis_size;
  int max_restarts = 1000;
  std::uint64_t seed = 1;
};

/// Which end of a complex spectrum is wanted.
enum class Wanted : std::uint8_t { smallest_real, smallest_modulus, largest_modulus };
inline constexpr std::array all_wanted{Wanted::smallest_real, Wanted::smallest_modulus,
                                       Wanted::largest_modulus};

constexpr std::string_view name(Wanted wanted) {
  return std::array{"smallest-real", "smallest-modulus", "largest-modulus"}.at(
      static_cast<std::size_t>(wanted));
}

/// The lowest eigenvalues of a positive operator, with every copy of a degenerate one, by block
/// Lanczos with thick restarts on a Chebyshev polynomial. A search that fails says so in its
/// report.
[[nodiscard]] Eigenpairs lanczos(const LinearOperator& op, const EigenOptions& options);

/// Eigenvalues and right eigenvectors of any operator, by block Arnoldi with thick restarts.
[[nodiscard]] ComplexEigenpairs arnoldi(const LinearOperator& op, const EigenOptions& options,
                                        Wanted wanted = Wanted::smallest_real);

}  // namespace quarkline
