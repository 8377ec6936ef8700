#include "quarkline/solve/shifted.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/lattice/device_table.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/shift_kernels.hpp"

namespace quarkline {
namespace {

class Shifted : public LinearOperator::Map {
 public:
  Shifted(LinearOperator a, std::span<const double> shifts)
      : a_(std::move(a)),
        count_(static_cast<int>(shifts.size())),
        first_shift_(shifts.front()),
        shifts_(device_table(a_.lattice().context(),
                             std::vector<Coefficient>(shifts.begin(), shifts.end()))) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    if (count_ > 1 && count_ != in.columns())
      throw InputError(fmt::format("{} shifts for {}", count_, in.description()));
    a_.apply(out, in, dagger);
    const FieldView with = overlap.with != nullptr ? overlap.with->view() : FieldView{};
    launch(out,
           AddShift{format_of(out), out.view(), in.view(), with, shifts_.data<Coefficient>(),
                    count_ > 1},
           overlap.result);
  }

  bool try_update(const ResidualUpdate& update) override {
    ResidualUpdate of_a = update;
    of_a.shift += first_shift_;
    return count_ == 1 && a_.try_update(of_a);
  }

 private:
  LinearOperator a_;
  int count_;
  double first_shift_;
  Buffer shifts_;
};

}  // namespace

void check_shift(double shift) {
  if (!std::isfinite(shift))
    throw InputError(fmt::format("a shift must be a finite number, not {}", shift));
}

LinearOperator shifted(const LinearOperator& a, double shift) {
  return shifted(a, std::span(&shift, 1));
}

LinearOperator shifted(const LinearOperator& a, std::span<const double> shifts) {
  std::ranges::for_each(shifts, check_shift);
  if (std::ranges::count(shifts, 0.0) == std::ssize(shifts)) return a;
  return {a.lattice(), a.traits(), std::make_shared<Shifted>(a, shifts)};
}

}  // namespace quarkline
