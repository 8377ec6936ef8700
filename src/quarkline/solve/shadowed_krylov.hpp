#pragma once

#include "quarkline/lattice/noise.hpp"
#include "quarkline/solve/krylov.hpp"

namespace quarkline {

/// What the BiCG family shares: a fixed shadow residual, whose product with r is in `of_r_`.
class ShadowedKrylov : public Krylov {
 public:
  using Krylov::Krylov;

 protected:
  /// The shadow is the first residual, plus a little noise: on a point source it would break down.
  void begin() override {
    const Field noise = gaussian_noise(r_.lattice(), r_.shape().with_columns(1), 0x5ad0);
    const double weight = 0.05 * working_norm / norms(noise)[0];
    for (int c = 0; c < columns_; ++c) {
      Field column = shadow_.slice(c);
      assign(column, r_.slice(c));
      axpby(weight, noise, 1, column);
    }
  }

  void adopt_residual() override {
    const Field shadow = active(shadow_);
    Overlap{&shadow, &of_r_}.compute(active(r_));
  }

  [[nodiscard]] std::vector<const Field*> carried() const override { return {&r_, &p_, &shadow_}; }

  Field shadow_ = new_vector();
};

}  // namespace quarkline
