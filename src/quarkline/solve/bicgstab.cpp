
#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/solve/krylov.hpp"
#include "quarkline/solve/krylov_kernels.hpp"
namespace quarkline {
namespace {

class Bicgstab : public Krylov {
 public:
  Bicgstab(const LinearOperator& op, Precision precision, int columns)
      : Krylov(op, precision, columns),
        shadow_(new_vector()),
        as_(new_vector()),
        of_as_(new_sums()),
        s_norms_(op.lattice(), columns, 1) {}

 private:
  void iterate() override {
    const Field shadow = active(shadow_);
    const Field s = active(r_);
    Field ap = active(ap_);
    Field as = active(as_);
    const BicgstabState all{state(), shadow.view(), as.view(),
                            reinterpret_cast<const OverlapSums*>(of_as_.data()), s_norms_.data()};

    op_.apply(ap, active(p_), Dagger::no, {&shadow, &of_ap_});
    launch(s, BicgstabHalfStep{all}, &s_norms_);
    op_.apply(as, s, Dagger::no, {&s, &of_as_});
    launch(s, BicgstabResidual{all}, &of_r_);
    launch(s, BicgstabDirection{all});
  }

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

  std::vector<const Field*> carried() const override { return {&r_, &p_, &shadow_}; }

  Field shadow_;
  Field as_;
  DeviceSums of_as_;
  DeviceSums s_norms_;
};

}  // namespace

std::unique_ptr<Krylov> make_bicgstab(const LinearOperator& op, Precision precision, int columns) {
  return std::make_unique<Bicgstab>(op, precision, columns);
}

}  // namespace quarkline
