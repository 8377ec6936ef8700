#include "quarkline/solve/krylov.hpp"

#include <algorithm>
#include <utility>

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/update_kernels.hpp"

namespace quarkline {
namespace {

constexpr int iterations_per_graph = 4;

/// Launches a kernel for as many columns at a time as its arguments have weights for.
template <class Kernel>
void launch_update(const Field& residual, Kernel kernel, const auto& weights_of_column,
                   const DeviceSums* sums = nullptr) {
  Range range(residual);
  for (; kernel.first < residual.columns(); kernel.first += Update::max_columns) {
    range.columns = std::min(Update::max_columns, residual.columns() - kernel.first);
    range.first_sum = kernel.first;
    for (int c = 0; c < range.columns; ++c) kernel.weights[c] = weights_of_column(kernel.first + c);
    launch(range, kernel, sums);
  }
}

}  // namespace

Krylov::Krylov(const LinearOperator& op, Precision precision, int columns, int period)
    : op_(op),
      columns_(columns),
      period_(period),
      r_(Field::uninitialised(op.lattice(), op.shape(precision, columns))),
      p_(new_vector()),
      ap_(new_vector()),
      of_r_(new_sums()),
      of_ap_(new_sums()),
      x_(op.lattice(), op.shape(solution_precision(precision), columns)),
      notes_(op.lattice().context().queue(), columns * sizeof(StepNotes)),
      of_update_(op.lattice(), columns, CompareResiduals::results),
      of_columns_(columns) {}

double Krylov::scale_for(double norm) { return std::ldexp(working_norm, -std::ilogb(norm)); }

Precision Krylov::solution_precision(Precision precision) {
  return precision == Precision::f16 ? Precision::f32 : precision;
}

Field Krylov::new_vector() const { return Field::uninitialised(r_.lattice(), r_.shape()); }

DeviceSums Krylov::new_sums() const { return {r_.lattice(), r_.columns(), Overlap::per_column}; }

KrylovState Krylov::state() const {
  return {.format = format_of(r_),
          .x = x_.view(),
          .r = r_.view(),
          .p = p_.view(),
          .ap = ap_.view(),
          .of_r = reinterpret_cast<const OverlapSums*>(of_r_.data()),
          .of_ap = reinterpret_cast<const OverlapSums*>(of_ap_.data()),
          .notes = notes_.data<StepNotes>()};
}

void Krylov::load_residual(const Field& residual, std::span<const double> norms,
                           bool keeps_direction) {
  step_ = 0;
  const Field* with = keeps_direction ? shadow() : nullptr;
  const auto rescale = [&](int c) {
    Column& column = of_columns_[c];
    const double old_scale = std::exchange(column.scale, scale_for(norms[c]));
    if (!keeps_direction) return Update::Weights{.scale = column.scale};
    return Update::Weights{.scale = column.scale,
                           .kept = column.scale / old_scale,
                           .along = {1 - column.excess.real(), -column.excess.imag()}};
  };
  launch_update(
      residual,
      ReplaceResidual{{state(), residual.view()}, with != nullptr ? with->view() : FieldView{}},
      rescale, &of_r_);
}

void Krylov::restart(const Field& residual, std::span<const double> norms) {
  load_residual(residual, norms, false);
  begin();
}

void Krylov::take_step(bool ends_run) {
  ends_run_ = ends_run;
  iterate();
  step_ = (step_ + 1) % period_;
}

void Krylov::advance(int iterations) {
  const int per_graph = (iterations_per_graph + period_ - 1) / period_ * period_;
  while (iterations > 0) {
    if (!has_run_ || !replayable() || step_ != 0 || iterations < per_graph) {
      take_step(--iterations == 0);
      has_run_ = true;
      continue;
    }
    if (!replay_) {
      replay_ = r_.context().queue().capture([this, per_graph] {
        for (int i = 0; i < per_graph; ++i) take_step(false);
      });
    }
    replay_();
    iterations -= per_graph;
  }
}

std::vector<double> Krylov::iterated_norms() const {
  const std::vector<double> sums = of_r_.read();
  std::vector<double> norms(columns_);
  for (int c = 0; c < columns_; ++c)
    norms[c] = std::sqrt(sums[Overlap::per_column * c + 2]) / of_columns_[c].scale;
  return norms;
}

void Krylov::hand_over(Field& solution) {
  launch_update(solution, HandOver{{state(), solution.view()}},
                [&](int c) { return Update::Weights{.scale = 1 / of_columns_[c].scale}; });
}

std::vector<ResidualNorms> Krylov::compare(Field& ax, const Field& b) {
  launch_update(
      ax, CompareResiduals{{state(), ax.view()}, b.view(), keeps_p_along_r()},
      [&](int c) { return Update::Weights{.scale = of_columns_[c].scale}; }, &of_update_);
  const std::vector<double> all_sums = of_update_.read();
  std::vector<ResidualNorms> norms;
  for (auto sums = all_sums.begin(); Column& column : of_columns_) {
    norms.push_back({.actual = std::sqrt(sums[0]),
                     .iterated = std::sqrt(sums[1]) / column.scale,
                     .difference = std::sqrt(sums[2]) / column.scale});
    column.excess = std::complex(sums[3], sums[4]) / (column.scale * sums[0]);
    sums += CompareResiduals::results;
  }
  return norms;
}

void Krylov::replace_residual(const Field& residual, std::span<const double> norms) {
  load_residual(residual, norms, true);
}

void Krylov::drop(int column) {
  const int last = --columns_;
  for (const Field* field : carried()) {
    Field place = field->slice(column);
    if (column != last) assign(place, field->slice(last));
  }
  of_columns_[column] = of_columns_[last];
  of_columns_.pop_back();
  forget_graph();
}

void Krylov::forget_graph() {
  has_run_ = false;
  replay_ = nullptr;
}

std::unique_ptr<Krylov> make_krylov(const LinearOperator& op, Precision precision, int columns,
                                    const SolveOptions& options) {
  switch (options.solver) {
    case Solver::bicgstab:
      return make_bicgstab(op, precision, columns);
    case Solver::bicgstab_l:
      return make_bicgstab_l(op, precision, columns,
                             options.degree.value_or(SolveOptions::default_degree));
    case Solver::gcr:
      return make_gcr(op, precision, columns,
                      options.basis_size.value_or(SolveOptions::default_basis_size),
                      options.preconditioner);
    case Solver::multigrid: {
      constexpr int enough_between_updates = 10;
      return make_gcr(op, precision, columns, options.basis_size.value_or(enough_between_updates),
                      options.preconditioner);
    }
    default:
      return make_cg(op, precision, columns);
  }
}

}  // namespace quarkline
