#include "quarkline/solve/eigen/chebyshev.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/eigen/chebyshev_kernel.hpp"

namespace quarkline {
namespace {

class ChebyshevMap : public LinearOperator::Map {
 public:
  ChebyshevMap(LinearOperator op, DampedInterval interval, int degree, Precision precision)
      : op_(std::move(op)), interval_(interval), degree_(degree), precision_(precision) {}

  void apply(Field& out, const Field& in, Dagger /*dagger*/, Overlap overlap) override {
    ChebyshevRecurrence recurrence(op_, interval_, in.to(precision_));
    for (int k = 0; k < degree_; ++k) recurrence.step();
    assign(out, recurrence.current());
    overlap.compute(out);
  }

 private:
  LinearOperator op_;
  DampedInterval interval_;
  int degree_;
  Precision precision_;
};

}  // namespace

ChebyshevRecurrence::ChebyshevRecurrence(const LinearOperator& op, DampedInterval interval, Field v)
    : op_(op),
      interval_(interval),
      current_(std::move(v)),
      previous_(Field::uninitialised(op.lattice(), current_.shape())),
      image_(Field::uninitialised(op.lattice(), current_.shape())) {}

// T_1 = X, and T_(k+1) = 2 X T_k - T_(k-1).
void ChebyshevRecurrence::step(const DeviceSums* sums) {
  const auto [lower, upper] = interval_;
  const double factor = (first_ ? 1 : 2) / (upper - lower);
  op_.apply(image_, current_);
  launch(current_,
         ChebyshevStep{format_of(current_), previous_.view(), current_.view(), image_.view(),
                       -2 * factor, (upper + lower) * factor, first_},
         sums);
  std::swap(previous_, current_);
  first_ = false;
}

LinearOperator chebyshev(const LinearOperator& op, DampedInterval interval, int degree,
                         Precision precision) {
  LinearOperator::Traits traits = op.traits();
  traits.positive = false;
  traits.replayable = false;
  return {op.lattice(), traits, std::make_shared<ChebyshevMap>(op, interval, degree, precision)};
}

}  // namespace quarkline
