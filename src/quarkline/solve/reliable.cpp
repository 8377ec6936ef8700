#include "quarkline/solve/reliable.hpp"

#include "quarkline/solve/deflation.hpp"
#include "quarkline/solve/krylov.hpp"
#include "quarkline/solve/monitor.hpp"
#include "quarkline/solve/open_columns.hpp"
#include "quarkline/solve/residual.hpp"
#include "quarkline/solve/shifted.hpp"

namespace quarkline {
namespace {

Precision first_precision(const Context& context, const SolveOptions& options) {
  if (options.inner_precision) return *options.inner_precision;
  const bool needs_singles =
      options.solver == Solver::bicgstab_l || options.solver == Solver::multigrid;
  return needs_singles ? Precision::f32 : cheapest_precision(context);
}

/// Whether waiting for the device takes about as long as an iteration.
bool is_small(const Field& b) {
  constexpr std::int64_t small_batch = 1 << 16;
  return volume(b.lattice().geometry().local_extents()) * b.columns() * b.layers() <= small_batch;
}

class ReliableSolver {
 public:
  ReliableSolver(const LinearOperator& op, Field& x, Field& b, std::span<const double> targets,
                 const SolveOptions& options, std::span<const double> shifts)
      : unshifted_(op),
        op_(shifted(op, shifts)),
        options_(options),
        open_(x, b, shifts),
        monitor_(options, first_precision(b.context(), options), norms(b), targets),
        saves_waits_(is_small(b)) {
    report_.columns.resize(b.columns());
    report_.solver = options.solver;
    if (options.deflation != nullptr) deflation_.emplace(op, *options.deflation);
  }

  SolveReport run(const GivesWay& gives_way) {
    retire_finished();
    deflate();
    while (!open_.empty()) {
      if (!krylov_) {
        krylov_ = make_krylov(op_, monitor_.precision(), open_.count(), options_);
        krylov_->restart(open_.residual(), monitor_.true_norms());
      }
      iterate_until_update_is_due();
      update_solution();
      if (gives_way && !open_.empty() && gives_way(monitor_.outlook())) {
        monitor_.give_up();
        retire_finished();
      }
      deflate();
      if (!open_.empty()) go_on_from_true_residual();
    }
    open_.restore_order();
    report_.inner_precision = monitor_.precision();
    return report_;
  }

 private:
  void iterate_until_update_is_due() {
    monitor_.begin_stretch();
    do {
      const Monitor::Run run = monitor_.next_run(krylov_->shortest_run());
      krylov_->advance(run.iterations);
      monitor_.count(run.iterations);
      if (saves_waits_ && run.should_end_stretch) return;
      monitor_.look_at(krylov_->iterated_norms());
      report_progress();
    } while (!monitor_.update_is_due());
  }

  void update_solution() {
    Field x = open_.x();
    krylov_->hand_over(x);
    ++report_.reliable_updates;
    monitor_.judge(recompute_residual());
    report_progress();
    retire_finished();
  }

  std::vector<ResidualNorms> recompute_residual() {
    Field r = open_.room_for_residual();
    op_.apply(r, open_.x());
    if (krylov_) return krylov_->compare(r, open_.b());
    std::vector<ResidualNorms> found;
    for (const double norm : subtract_from(open_.b(), r)) found.push_back({norm, norm, 0});
    return found;
  }

  /// Rounding and inexact modes keep feeding the low modes, so this is done at every update.
  void deflate() {
    if (!deflation_ || open_.empty()) return;
    Field x = open_.x();
    deflation_->correct(x, open_.residual(), open_.shifts());
    monitor_.note(recompute_residual());
    retire_finished();
  }

  void retire_finished() {
    const int before = open_.count();
    for (int c = before - 1; c >= 0; --c) {
      const std::optional<ColumnReport> verdict = monitor_.verdict(c);
      if (!verdict) continue;
      report_.columns[open_.place_in_batch(c)] = *verdict;
      if (verdict->status != Status::iteration_limit && monitor_.is_worse_than_zero(c)) {
        Field x = open_.x().slice(c);
        set_zero(x);
      }
      if (krylov_) krylov_->drop(c);
      open_.drop(c);
      monitor_.drop(c);
    }
    if (open_.count() == before) return;
    op_ = shifted(unshifted_, open_.shifts());
    if (krylov_) krylov_->use(op_);
  }

  void go_on_from_true_residual() {
    switch (monitor_.choose_remedy()) {
      case Monitor::Remedy::none:
        return krylov_->replace_residual(open_.residual(), monitor_.true_norms());
      case Monitor::Remedy::restart:
        return krylov_->restart(open_.residual(), monitor_.true_norms());
      case Monitor::Remedy::higher_precision:
        return krylov_.reset();
    }
  }

  void report_progress() const { op_.lattice().context().progress("solve", monitor_.progress()); }

  const LinearOperator& unshifted_;
  LinearOperator op_;
  const SolveOptions& options_;
  OpenColumns open_;
  Monitor monitor_;
  bool saves_waits_;
  std::optional<Deflation> deflation_;
  std::unique_ptr<Krylov> krylov_;
  SolveReport report_;
};

}  // namespace

Precision cheapest_precision(const Context& context) {
  const Device& device = context.device();
  const bool emulated =
      device.backend() == Backend::cpu && device.instruction_set() == InstructionSet::baseline;
  std::array slow_halves{emulated ? 1.0 : 0.0};
  context.communicator().maximum(slow_halves);
  return slow_halves[0] > 0 ? Precision::f32 : Precision::f16;
}

SolveReport solve_reliably(const LinearOperator& op, Field& x, Field& b,
                           std::span<const double> targets, const SolveOptions& options,
                           std::span<const double> shifts, const GivesWay& gives_way) {
  return ReliableSolver(op, x, b, targets, options, shifts).run(gives_way);
}

}  // namespace quarkline
