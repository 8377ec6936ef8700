#pragma once

#include <memory>

#include "quarkline/dirac/stencil.hpp"

namespace quarkline {

/// The even-odd blocks of M = A + c J, where J = H B joins the parities, in the few products that
/// all forms of an operator are made of. `in` is on one parity, and `out` and x are on the other.
/// With a dagger, each of A and J is replaced by its adjoint.
class Blocks {
 public:
  virtual ~Blocks() = default;

  /// out = c J in + x_scale x
  virtual void hop_plus(Field& out, double c, const Field& in, double x_scale, const Field& x) = 0;
  /// out = c J in + A x
  virtual void hop_plus_diagonal(Field& out, double c, const Field& in, const Field& x,
                                 Dagger dagger, Overlap overlap = {}) = 0;
  /// out = c A^-1 J in + x, where x may be null.
  virtual void hop_then_divide(Field& out, double c, const Field& in, const Field* x, Dagger dagger,
                               Overlap overlap = {}) = 0;
  /// Multiplies by A^-1 in place, on any sites.
  virtual void divide(Field& field, Dagger dagger) = 0;
};

/// Each holds its own workspace.
std::unique_ptr<Blocks> blocks_of(const std::shared_ptr<Stencil>& stencil);

}  // namespace quarkline
