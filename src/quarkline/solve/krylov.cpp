#include "quarkline/solve/krylov.hpp"

#include <algorithm>

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/krylov_kernels.hpp"

namespace quarkline {
namespace {

using Coefficients = std::vector<std::complex<double>>;

constexpr int iterations_per_graph = 4;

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
      scales_(columns) {}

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

void Krylov::load_residual(const Field& residual, std::span<const double> norms) {
  step_ = 0;
  std::ranges::transform(norms, scales_.begin(), scale_for);
  Field r = active(r_);
  axpby_mixed(Coefficients(scales_.begin(), scales_.end()), residual, Coefficients(columns_), r);
}

void Krylov::restart(const Field& residual, std::span<const double> norms) {
  load_residual(residual, norms);
  Field p = active(p_);
  assign(p, active(r_));
  begin();
  adopt_residual();
}

void Krylov::take_step() {
  iterate();
  step_ = (step_ + 1) % period_;
}

std::vector<double> Krylov::advance(int iterations) {
  const int per_graph = (iterations_per_graph + period_ - 1) / period_ * period_;
  while (iterations > 0) {
    if (!has_run_ || !replayable() || step_ != 0 || iterations < per_graph) {
      take_step();
      has_run_ = true;
      --iterations;
      continue;
    }
    if (!replay_) {
      replay_ = r_.context().queue().capture([this, per_graph] {
        for (int i = 0; i < per_graph; ++i) take_step();
      });
    }
    replay_();
    iterations -= per_graph;
  }
  const std::vector<double> sums = of_r_.read();
  std::vector<double> norms(columns_);
  for (int c = 0; c < columns_; ++c)
    norms[c] = std::sqrt(sums[Overlap::per_column * c + 2]) / scales_[c];
  return norms;
}

void Krylov::hand_over(Field& solution, std::span<const double> iterated_norms) {
  Field x = active(x_);

  Coefficients weights(columns_);
  for (int c = 0; c < columns_; ++c)
    weights[c] = std::isfinite(iterated_norms[c]) ? 1 / scales_[c] : 0;
  axpby_mixed(weights, x, Coefficients(columns_, 1), solution);
  set_zero(x);
}

std::vector<double> Krylov::replace_residual(const Field& residual, std::span<const double> norms) {
  Coefficients old_scales(scales_.begin(), scales_.end());
  Coefficients rescale(columns_);
  for (int c = 0; c < columns_; ++c) rescale[c] = scale_for(norms[c]) / scales_[c];

  Field difference = active(r_);
  axpby_mixed(old_scales, residual, Coefficients(columns_, -1), difference);
  std::vector<double> drifts = quarkline::norms(difference);
  for (int c = 0; c < columns_; ++c) drifts[c] /= scales_[c];

  // CG and BiCGStab end an iteration with p = r + ..., so p takes the same correction as r.
  Field p = active(p_);
  axpby(rescale, difference, rescale, p);
  load_residual(residual, norms);
  adopt_residual();
  return drifts;
}

void Krylov::drop(int column) {
  const int last = --columns_;
  for (const Field* field : carried()) {
    Field place = field->slice(column);
    if (column != last) assign(place, field->slice(last));
  }
  scales_[column] = scales_[last];
  scales_.pop_back();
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
      return make_bicgstab_l(op, precision, columns, options.degree);
    case Solver::gcr:
      return make_gcr(op, precision, columns, options.basis_size, options.preconditioner);
    case Solver::multigrid: {
      constexpr int enough_between_updates = 10;
      return make_gcr(op, precision, columns, std::min(options.basis_size, enough_between_updates),
                      options.preconditioner);
    }
    default:
      return make_cg(op, precision, columns);
  }
}

}  // namespace quarkline
