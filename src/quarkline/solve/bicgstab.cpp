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
        of_as_(new_sums()) {
    // The usual shadow, the first residual, breaks down at once on a point source.
    const Field noise = gaussian_noise(op.lattice(), op.shape(precision), 0x5ad0);
    for (int c = 0; c < columns; ++c) {
      Field column = shadow_.slice(c);
      assign(column, noise);
    }
  }

 private:
  void iterate() override {
    const Field shadow = active(shadow_);
    const Field s = active(r_);
    Field ap = active(ap_);
    Field as = active(as_);
    const BicgstabState all{state(), shadow.view(), as.view(),
                            reinterpret_cast<const OverlapSums*>(of_as_.data())};

    op_.apply(ap, active(p_), Dagger::no, {&shadow, &of_ap_});
    launch(s, BicgstabHalfStep{all});
    op_.apply(as, s, Dagger::no, {&s, &of_as_});
    launch(s, BicgstabResidual{all}, &of_r_);
    launch(s, BicgstabDirection{all});
  }

  void adopt_residual() override {
    const Field shadow = active(shadow_);
    Overlap{&shadow, &of_r_}.compute(active(r_));
  }

  Field shadow_;
  Field as_;
  DeviceSums of_as_;
};

}  // namespace

std::unique_ptr<Krylov> make_bicgstab(const LinearOperator& op, Precision precision, int columns) {
  return std::make_unique<Bicgstab>(op, precision, columns);
}

}  // namespace quarkline
