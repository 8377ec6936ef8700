#include "quarkline/solve/gcr_kernels.hpp"
#include "quarkline/solve/krylov.hpp"
#include "quarkline/solve/per_column.hpp"

namespace quarkline {
namespace {

/// Restarted, flexible GCR: the preconditioner may differ from one application to the next.
class Gcr : public Krylov {
 public:
  Gcr(const LinearOperator& op, Precision precision, int columns, int basis_size,
      std::optional<LinearOperator> preconditioner)
      : Krylov(op, precision, columns, basis_size),
        preconditioner_(std::move(preconditioner)),
        zs_(Field::uninitialised(op.lattice(), op.shape(precision, basis_size * columns))),
        ws_(Field::uninitialised(op.lattice(), zs_.shape())),
        of_ws_(op.lattice(), zs_.columns(), Overlap::per_column) {}

  [[nodiscard]] int shortest_run() const override {
    return preconditioner_ ? 1 : Krylov::shortest_run();
  }

 private:
  void iterate() override {
    const Field r = active(r_);
    Field candidate = active(preconditioner_ ? p_ : r_);
    Field image = active(ap_);
    const GcrState all{state(),
                       step_,
                       r_.columns(),
                       candidate.view(),
                       zs_.view(),
                       ws_.view(),
                       reinterpret_cast<const OverlapSums*>(of_ws_.data())};

    if (preconditioner_) preconditioner_->apply(candidate, r);
    op_.apply(image, candidate);
    if (step_ > 0) launch(with_columns(r, columns_ * step_), GcrOverlaps{all}, &of_ws_);
    launch(r, GcrDirection{all}, &of_ap_);
    launch(r, GcrResidual{all}, &of_r_);
  }

  [[nodiscard]] bool replayable() const override {
    return Krylov::replayable() && (!preconditioner_ || preconditioner_->traits().replayable);
  }

  std::optional<LinearOperator> preconditioner_;
  Field zs_;
  Field ws_;
  DeviceSums of_ws_;
};

}  // namespace

std::unique_ptr<Krylov> make_gcr(const LinearOperator& op, Precision precision, int columns,
                                 int basis_size,
                                 const std::optional<LinearOperator>& preconditioner) {
  return std::make_unique<Gcr>(op, precision, columns, basis_size, preconditioner);
}

}  // namespace quarkline
