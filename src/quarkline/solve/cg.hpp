#pragma once

#include "quarkline/solve/krylov.hpp"

namespace quarkline {

/// Conjugate gradients, for a positive operator.
class Cg : public Krylov {
 public:
  using Krylov::Krylov;

 protected:
  void iterate() override;
  void adopt_residual() override;
};

}  // namespace quarkline
