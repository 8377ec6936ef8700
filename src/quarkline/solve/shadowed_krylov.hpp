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
    const double reals = 2.0 * components(noise.shape().kind) * noise.layers() *
                         static_cast<double>(volume(noise.lattice().extents())) /
                         (noise.sites() == Sites::all ? 1 : 2);
    Field shadow = active(shadow_);
    assign(shadow, active(r_));
    for (int c = 0; c < columns_; ++c) {
      Field column = shadow.slice(c);
      axpby(0.05 * working_norm / std::sqrt(reals), noise, 1, column);
    }
    Overlap{&shadow, &of_r_}.compute(active(r_));
  }

  [[nodiscard]] const Field* shadow() const override { return &shadow_; }

  [[nodiscard]] std::vector<const Field*> carried() const override { return {&r_, &p_, &shadow_}; }

  Field shadow_ = new_vector();
};

}  // namespace quarkline
