#include "quarkline/solve/reliable.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "quarkline/solve/deflation.hpp"
#include "quarkline/solve/krylov.hpp"
#include "quarkline/solve/shifted.hpp"

namespace quarkline {
namespace {

constexpr double update_after_fall = 0.1;
constexpr int update_after_iterations = 500;
/// An update restarts GCR, and multigrid falls tenfold in an iteration or two. So it goes further,
/// and has stalled if it does not even fall tenfold in so many iterations.
constexpr double multigrid_update_after_fall = 2e-4;
constexpr int multigrid_patience = 32;
constexpr int most_iterations_unwatched = 32;
/// Drift is the distance between the iterated and the true residual, over the norm of the former.
/// Beyond the first bound, a solve that is slow anyway is cheaper in a higher precision. Beyond the
/// second, any solve has lost its way and starts again.
constexpr double costly_drift = 0.6;
constexpr double hopeless_drift = 2;
constexpr int most_setbacks = 4;
/// Other methods may wander for ever; CG on a regular operator always gets there.
constexpr int patience = 1000;
constexpr double divergence = 1e8;
/// CG in double precision gets below this, relative to the source, unless the operator is singular.
constexpr double regular_residual = 1e-6;

struct Column {
  int index = 0;  // In the caller's batch.
  double shift = 0;
  double target = 0;
  double first = 0;     // The norms of the true residual at the start,
  double current = 0;   // at the last update,
  double best = 0;      // and when it last halved.
  double iterated = 0;  // The norm of the iterated residual now,
  double peak = 0;      // and its largest since the last update.
  bool due = false;
  int best_at = 0;
  int setbacks = 0;
  double fall = update_after_fall;
  bool stalled = false;

  [[nodiscard]] double threshold() const { return std::max(target, fall * peak); }
};

Precision first_precision(const Context& context, Solver solver) {
  if (solver == Solver::bicgstab_l || solver == Solver::multigrid) return Precision::f32;
  return cheapest_precision(context);
}

class ReliableSolver {
 public:
  ReliableSolver(const LinearOperator& op, Field& x, Field& b, const SolveOptions& options)
      : unshifted_(op), op_(op), options_(options), x_(x), b_(b), r_(b.copy()) {
    report_.columns.resize(b.columns());
    report_.solver = options.solver;
    report_.inner_precision =
        options.inner_precision.value_or(first_precision(b.context(), options.solver));
    if (options.deflation != nullptr) deflation_.emplace(op, *options.deflation);
  }

  SolveReport run(std::span<const double> targets, std::span<const double> shifts,
                  const GivesWay& gives_way) {
    for (int c = 0; const double norm : norms(b_)) {
      columns_.push_back(
          {.index = c,
           .shift = shifts.empty() ? 0 : shifts[c],
           .target = targets[c],
           .first = norm,
           .current = norm,
           .best = norm,
           .iterated = norm,
           .fall = is_multigrid() ? multigrid_update_after_fall : update_after_fall});
      ++c;
    }
    op_ = shifted(unshifted_, shifts);
    retire_finished();
    deflate();
    while (!columns_.empty()) {
      if (!krylov_) {
        krylov_ = make_krylov(op_, report_.inner_precision, count(), options_);
        krylov_->restart(active(r_), each(&Column::current));
      }
      const int last_update = iterations_;
      iterate_until_update_is_due();
      recompute_residual(iterations_ - last_update);
      retire_finished();
      if (gives_way && !columns_.empty() && gives_way(outlook())) {
        for (Column& column : columns_) column.stalled = true;
        retire_finished();
      }
      deflate();
      if (!columns_.empty())
        go_on_from_true_residual(iterations_ - last_update >= update_after_iterations);
    }
    for (const auto& [a, b] : swaps_ | std::views::reverse) swap_solutions(a, b);
    return report_;
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(columns_.size()); }
  [[nodiscard]] bool is_multigrid() const { return options_.solver == Solver::multigrid; }
  [[nodiscard]] Field active(const Field& field) const { return field.slice(0, count()); }

  [[nodiscard]] std::vector<double> each(double Column::* norm) const {
    std::vector<double> norms(columns_.size());
    std::ranges::transform(columns_, norms.begin(), norm);
    return norms;
  }

  /// How long the device can run before the first column may need attention, at its rate so far.
  /// CG's steady fall can bear a late update, but iterations past the target are wasted.
  [[nodiscard]] int iterations_to_run() const {
    double run = most_iterations_unwatched;
    for (const Column& column : columns_) {
      const double fall_so_far = std::max(std::log(column.first / column.iterated), 1.0);
      const double fall_to_come = std::log(column.iterated / column.threshold());
      const bool can_wait = options_.solver == Solver::cg && column.threshold() > column.target;
      const double margin = can_wait ? 1.3 : 0.7;
      if (!column.due) run = std::min(run, margin * iterations_ * fall_to_come / fall_so_far);
    }
    const int shortest = krylov_->shortest_run();
    const int whole =
        std::max(static_cast<int>(std::max(run, 0.0)) / 4 * 4 / shortest, 1) * shortest;
    return std::min(whole, options_.max_iterations - iterations_);
  }

  [[nodiscard]] Outlook outlook() const {
    Outlook outlook{.columns = count()};
    for (const Column& column : columns_) {
      const double to_come = std::log10(column.best / column.target);
      outlook.decades += to_come;
      outlook.iterations +=
          iterations_ * to_come / std::max(std::log10(column.first / column.best), 1.0);
    }
    return outlook;
  }

  void iterate_until_update_is_due() {
    for (Column& column : columns_) {
      column.iterated = column.peak = column.current;
      column.due = false;
    }
    const int longest = is_multigrid() ? multigrid_patience : update_after_iterations;
    const int latest = iterations_ + std::min(longest, options_.max_iterations - iterations_);
    bool urgent = false;
    while (!urgent && iterations_ < latest && !std::ranges::all_of(columns_, &Column::due)) {
      const int run = iterations_to_run();
      const std::vector<double> norms = krylov_->advance(run);
      iterations_ += run;
      double done = 1;
      for (int c = 0; Column & column : columns_) {
        column.iterated = norms[c++];
        column.peak = std::max(column.peak, column.iterated);
        column.due = column.iterated <= column.threshold();
        // The batch waits for its slowest column, but not while another runs out of range.
        const bool in_range =
            column.iterated > 0.3 * column.threshold() && column.iterated < 100 * column.current;
        urgent = urgent || !in_range;
        done = std::min(done, std::log(column.first / column.iterated) /
                                  std::log(column.first / column.target));
      }
      x_.context().progress("solve", std::max(done, 0.0));
    }
  }

  /// Recomputes r, and returns its norms.
  std::vector<double> true_residual() {
    Field r = active(r_);
    op_.apply(r, active(x_));
    axpby(1, active(b_), -1, r);
    return norms(r);
  }

  /// Rounding and inexact modes keep feeding the low modes, so this is done at every update.
  void deflate() {
    if (!deflation_ || columns_.empty()) return;
    Field x = active(x_);
    deflation_->correct(x, active(r_), each(&Column::shift));
    for (int c = 0; const double norm : true_residual()) columns_[c++].current = norm;
    retire_finished();
  }

  void recompute_residual(int iterations_run) {
    Field x = active(x_);
    krylov_->hand_over(x, each(&Column::iterated));
    ++report_.reliable_updates;
    for (int c = 0; const double norm : true_residual()) {
      Column& column = columns_[c++];
      const double before = std::exchange(column.current, norm);
      column.stalled = is_multigrid() && iterations_run >= multigrid_patience &&
                       !(norm < update_after_fall * before);
      if (column.current < column.best / 2) {
        column.best = column.current;
        column.best_at = iterations_;
        column.setbacks = 0;
      } else if (!can_climb() &&
                 (column.current == before || !(column.current < 2 * column.iterated))) {
        ++column.setbacks;
      }
    }
  }

  [[nodiscard]] bool can_climb() const {
    return !options_.inner_precision && report_.inner_precision != Precision::f64;
  }

  [[nodiscard]] bool wanders(const Column& column) const {
    return options_.solver != Solver::cg && iterations_ - column.best_at > patience;
  }

  [[nodiscard]] std::optional<Status> verdict(const Column& column) const {
    if (!std::isfinite(column.first)) return Status::not_finite;
    if (column.current <= column.target) return Status::converged;
    if (iterations_ >= options_.max_iterations) return Status::iteration_limit;
    if (column.stalled) return Status::stagnated;
    const bool hopeless = !(column.current < divergence * column.first) ||
                          column.setbacks >= most_setbacks || wanders(column);
    if (!hopeless || (can_climb() && std::isfinite(column.current))) return std::nullopt;
    const bool blames_operator =
        options_.solver == Solver::cg && report_.inner_precision == Precision::f64;
    return blames_operator && !(column.best < regular_residual * column.first) ? Status::singular
                                                                               : Status::stagnated;
  }

  void retire_finished() {
    const int before = count();
    for (int c = count() - 1; c >= 0; --c) {
      const Column& column = columns_[c];
      const std::optional<Status> status = verdict(column);
      if (!status) continue;
      report_.columns[column.index] = {*status, column.current, iterations_};
      if (*status != Status::iteration_limit && !(column.current <= column.first)) {
        Field worse_than_nothing = x_.slice(c);
        set_zero(worse_than_nothing);
      }
      drop(c);
    }
    if (count() == before) return;
    op_ = shifted(unshifted_, each(&Column::shift));
    if (krylov_) krylov_->use(op_);
  }

  /// Keeps the active columns together at the front of every field.
  void drop(int c) {
    const int last = count() - 1;
    if (krylov_) krylov_->drop(c);
    if (c != last) {
      for (const Field* field : {&b_, &r_}) {
        Field place = field->slice(c);
        assign(place, field->slice(last));
      }
      swap_solutions(c, last);
      swaps_.emplace_back(c, last);
      columns_[c] = columns_[last];
    }
    columns_.pop_back();
  }

  void swap_solutions(int front, int back) {
    Field spare = r_.slice(back);
    Field first = x_.slice(front);
    Field second = x_.slice(back);
    assign(spare, first);
    assign(first, second);
    assign(second, spare);
  }

  void go_on_from_true_residual(bool is_slow) {
    const std::vector<double> drifts =
        krylov_->replace_residual(active(r_), each(&Column::current));
    const double tolerable_drift = is_slow ? costly_drift : hopeless_drift;
    bool troubled = false;
    bool lost = false;
    for (int c = 0; const Column& column : columns_) {
      // A column that ran on while it waited for the others is judged as if it had stopped in time.
      const double drift = drifts[c++] / std::max(column.iterated, column.threshold());
      troubled = troubled || !(drift < tolerable_drift) || wanders(column) ||
                 column.current > 1e3 * column.first;
      lost = lost || !(drift < hopeless_drift);
    }
    if (troubled && can_climb()) {
      report_.inner_precision =
          report_.inner_precision == Precision::f16 ? Precision::f32 : Precision::f64;
      for (Column& column : columns_) column.best_at = iterations_;
      krylov_.reset();
    } else if (lost) {
      krylov_->restart(active(r_), each(&Column::current));
    }
  }

  const LinearOperator& unshifted_;
  LinearOperator op_;
  const SolveOptions& options_;
  Field& x_;
  Field& b_;
  Field r_;
  std::optional<Deflation> deflation_;
  std::unique_ptr<Krylov> krylov_;
  std::vector<Column> columns_;
  std::vector<std::pair<int, int>> swaps_;
  int iterations_ = 0;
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
  return ReliableSolver(op, x, b, options).run(targets, shifts, gives_way);
}

}  // namespace quarkline
