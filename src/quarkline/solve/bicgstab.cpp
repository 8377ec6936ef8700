#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/krylov_kernels.hpp"
#include "quarkline/solve/shadowed_krylov.hpp"

namespace quarkline {
namespace {

class Bicgstab : public ShadowedKrylov {
 public:
  Bicgstab(const LinearOperator& op, Precision precision, int columns)
      : ShadowedKrylov(op, precision, columns),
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

  Field as_;
  DeviceSums of_as_;
  DeviceSums s_norms_;
};

}  // namespace

std::unique_ptr<Krylov> make_bicgstab(const LinearOperator& op, Precision precision, int columns) {
  return std::make_unique<Bicgstab>(op, precision, columns);
}

}  // namespace quarkline
