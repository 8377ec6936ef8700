#pragma once

#include <memory>

#include "quarkline/dirac/linear_operator.hpp"

namespace quarkline {

class Stencil;

/// A Dirac operator M = A + c H B on all sites, where A and B act within a site and the hop H joins
/// the two parities. Wilson types have c = -1/2, staggered types have A = 2m and c = 1, and the
/// Laplacian has c = -1. B is 1 except for domain walls.
class Dirac : public LinearOperator {
 public:
  explicit Dirac(const std::shared_ptr<Stencil>& stencil);

  /// out = H in, where `in` is on one parity and `out` on the other.
  void hop(Field& out, const Field& in, Dagger dagger = Dagger::no,
           Caller caller = Caller::current()) const;

  /// The even-odd Schur complement A - c^2 H B A^-1 H B. For staggered types it is multiplied by
  /// 2m, which makes it the positive operator 4m^2 - H^2.
  [[nodiscard]] LinearOperator schur(Sites parity = Sites::even,
                                     Caller caller = Caller::current()) const;

  /// A^-1 times the Schur complement, for all but staggered types. With a clover term, BiCGStab
  /// takes a tenth fewer iterations on this form. With a fifth dimension, A^-1 stands on the right
  /// instead, which halves the passes over that dimension.
  [[nodiscard]] LinearOperator balanced_schur(Sites parity = Sites::even,
                                              Caller caller = Caller::current()) const;
  /// Multiplies by A^-1 in place.
  void divide_by_diagonal(Field& field, Caller caller = Caller::current()) const;

  /// Whether A has an inverse, so that M x = b can be solved through schur().
  [[nodiscard]] bool reducible() const;
  /// The right-hand side of the even Schur system for M x = b.
  [[nodiscard]] Field reduce(const Field& b, Caller caller = Caller::current()) const;
  /// Fills in the odd sites of x from its even sites.
  void reconstruct(Field& x, const Field& b, Caller caller = Caller::current()) const;
  /// The residual of the Schur system over that of M x = b.
  [[nodiscard]] double schur_scale() const;

  [[nodiscard]] bool is_staggered() const;
  [[nodiscard]] bool has_fifth_dimension() const;
  [[nodiscard]] bool open_in_time() const;
  /// For the library's own layers.
  [[nodiscard]] Stencil& stencil() const { return *stencil_; }

  /// The bytes of links that one hop reads for each site that it writes.
  [[nodiscard]] int link_bytes(Precision precision) const;

 private:
  std::shared_ptr<Stencil> stencil_;
};

}  // namespace quarkline
