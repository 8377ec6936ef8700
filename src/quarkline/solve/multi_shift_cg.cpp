#include "quarkline/solve/multi_shift_cg.hpp"

#include <algorithm>

#include "quarkline/lattice/device_table.hpp"
#include "quarkline/solve/per_column.hpp"
#include "quarkline/solve/shift_kernels.hpp"
#include "quarkline/solve/shifted.hpp"

namespace quarkline {

MultiShiftCg::MultiShiftCg(const LinearOperator& op, Precision precision, int sources,
                           std::span<const double> shifts)
    : Cg(shifted(op, shifts[0]), precision, sources),
      followers_(static_cast<int>(shifts.size()) - 1),
      xs_(op.lattice(), op.shape(solution_precision(precision), followers_ * sources)),
      qs_(Field::uninitialised(op.lattice(), xs_.shape().with(precision))) {
  std::vector<ShiftScalars> scalars;
  for (const double shift : shifts.subspan(1))
    scalars.insert(scalars.end(), sources, {.shift = shift - shifts[0]});
  scalars_ = device_table(r_.context(), scalars);
}

void MultiShiftCg::begin() {
  for (int s = 0; s < followers_; ++s) {
    Field q = qs_.slice(s * columns_, columns_);
    assign(q, r_);
  }
}

void MultiShiftCg::iterate() {
  Cg::iterate();
  if (followers_ == 0) return;
  const MultiShiftState all{
      {state()}, columns_, xs_.view(), qs_.view(), scalars_.data<ShiftScalars>()};
  launch(once_per_column(r_.lattice(), followers_ * columns_), ShiftCoefficients{all});
  launch(with_columns(r_, followers_ * columns_), ShiftedDirections{all});
}

std::vector<double> MultiShiftCg::residuals(std::vector<double> lowest) const {
  const Queue& queue = r_.context().queue();
  const Buffer pinned(queue, scalars_.size(), MemorySpace::pinned);
  queue.copy(pinned.data(), scalars_.data(), pinned.size());
  queue.wait();
  for (int i = 0; i < followers_ * columns_; ++i)
    lowest.push_back(pinned.data<ShiftScalars>()[i].zeta * lowest[i % columns_]);
  return lowest;
}

std::vector<int> MultiShiftCg::run(std::span<Field> x, const Field& b,
                                   std::span<const double> falls, int max_iterations) {
  constexpr int iterations_unwatched = 16;
  constexpr double divergence = 1e4;
  std::vector<double> first = norms(b);
  for (double& norm : first)
    if (!std::isnormal(norm)) norm = 1;
  restart(b, first);

  std::vector<int> iterations(falls.size());
  std::vector<double> best = first;
  std::vector<bool> given_up(columns_);
  for (int open = followers_ + 1; open > 0 && iterations[0] < max_iterations;) {
    if (std::exchange(followers_, open - 1) != open - 1) forget_graph();
    const int count = std::min(iterations_unwatched, max_iterations - iterations[0]);
    advance(count);
    const std::vector<double> now = residuals(iterated_norms());
    std::fill_n(iterations.begin(), open, iterations[0] + count);
    open = 0;
    for (int c = 0; c < columns_; ++c) {
      best[c] = std::min(best[c], now[c]);
      given_up[c] = given_up[c] || !(now[c] < divergence * best[c]);
      for (int s = open; s <= followers_ && !given_up[c]; ++s)
        if (now[s * columns_ + c] > falls[s] * first[c]) open = s + 1;
    }
  }

  hand_over(x[0]);
  std::vector<std::complex<double>> weights(columns_);
  for (int c = 0; c < columns_; ++c) weights[c] = 1 / scale_for(first[c]);
  for (int s = 1; s < std::ssize(x); ++s) {
    axpby_mixed(weights, xs_.slice((s - 1) * columns_, columns_),
                std::vector<std::complex<double>>(columns_, 1), x[s]);
  }
  return iterations;
}

}  // namespace quarkline
