#pragma once

#include "quarkline/solve/krylov.hpp"

namespace quarkline {

/// Conjugate gradients, for a positive operator.
class Cg : public Krylov {
 public:
  Cg(const LinearOperator& op, Precision precision, int columns);

 protected:
  void iterate() override;
  [[nodiscard]] bool keeps_p_along_r() const override { return true; }

 private:
  void update_residual(const Field& p);

  Buffer alphas_;
  Field second_p_ = new_vector();  // Steps come in pairs, which update x once.
};

}  // namespace quarkline
