#include "quarkline/solve/monitor.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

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

}  // namespace

Monitor::Monitor(const SolveOptions& options, Precision precision,
                 std::span<const double> source_norms, std::span<const double> targets)
    : options_(options), precision_(precision) {
  for (const auto [norm, target] : std::views::zip(source_norms, targets)) {
    columns_.push_back(
        {.target = target, .first = norm, .current = norm, .best = norm, .iterated = norm});
  }
}

std::vector<double> Monitor::true_norms() const {
  std::vector<double> norms(columns_.size());
  std::ranges::transform(columns_, norms.begin(), &Column::current);
  return norms;
}

double Monitor::progress() const {
  double done = 1;
  for (const Column& column : columns_) {
    done = std::min(
        done, std::log(column.first / column.iterated) / std::log(column.first / column.target));
  }
  return std::max(done, 0.0);
}

Outlook Monitor::outlook() const {
  Outlook outlook{.columns = static_cast<int>(columns_.size())};
  for (const Column& column : columns_) {
    const double to_come = std::log10(column.best / column.target);
    outlook.decades += to_come;
    outlook.iterations +=
        iterations_ * to_come / std::max(std::log10(column.first / column.best), 1.0);
  }
  return outlook;
}

double Monitor::threshold(const Column& column) const {
  const double fall = is_multigrid() ? multigrid_update_after_fall : update_after_fall;
  return std::max(column.target, fall * column.peak);
}

void Monitor::begin_stretch() {
  stretch_began_ = iterations_;
  for (Column& column : columns_) {
    column.iterated = column.peak = column.current;
    column.due = false;
  }
}

// CG's steady fall can bear an early or a late update, but iterations past the target are wasted.
Monitor::Run Monitor::next_run(int shortest) const {
  double run = most_iterations_unwatched;
  double until_all_are_due = is_predictable_ ? 0 : HUGE_VAL;
  for (const Column& column : columns_) {
    if (column.due) continue;
    const double fall_so_far = std::max(std::log(column.first / column.iterated), 1.0);
    const double needed = iterations_ * std::log(column.iterated / threshold(column)) / fall_so_far;
    const bool can_wait = options_.solver == Solver::cg && threshold(column) > column.target;
    run = std::min(run, (can_wait ? 1.3 : 0.7) * needed);
    until_all_are_due = std::max(until_all_are_due, can_wait ? needed : HUGE_VAL);
  }
  const int whole = std::max(static_cast<int>(std::max(run, 0.0)) / 4 * 4 / shortest, 1) * shortest;
  return {std::min(whole, options_.max_iterations - iterations_), whole >= until_all_are_due};
}

void Monitor::look_at(std::span<const double> iterated_norms) {
  for (const auto [column, norm] : std::views::zip(columns_, iterated_norms)) {
    column.iterated = norm;
    column.peak = std::max(column.peak, column.iterated);
    column.due = column.iterated <= threshold(column);
  }
}

// The batch waits for its slowest column, but not while another runs out of range.
bool Monitor::update_is_due() const {
  const auto in_range = [&](const Column& column) {
    return column.iterated > 0.3 * threshold(column) && column.iterated < 100 * column.current;
  };
  const int longest = is_multigrid() ? multigrid_patience : update_after_iterations;
  return stretch() >= longest || iterations_ >= options_.max_iterations ||
         std::ranges::all_of(columns_, &Column::due) || !std::ranges::all_of(columns_, in_range);
}

void Monitor::note(std::span<const ResidualNorms> norms) {
  for (const auto [column, found] : std::views::zip(columns_, norms)) {
    column.current = found.actual;
    column.iterated = found.iterated;
    column.difference = found.difference;
  }
}

void Monitor::judge(std::span<const ResidualNorms> norms) {
  const std::vector<double> earlier = true_norms();
  note(norms);
  is_predictable_ = stretch() <= most_iterations_unwatched &&
                    std::ranges::all_of(columns_, [&](const Column& column) {
                      return column.iterated <= threshold(column);
                    });
  for (const auto [column, before] : std::views::zip(columns_, earlier)) {
    column.stalled = is_multigrid() && stretch() >= multigrid_patience &&
                     !(column.current < update_after_fall * before);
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

Monitor::Remedy Monitor::choose_remedy() {
  const double tolerable_drift =
      stretch() >= update_after_iterations ? costly_drift : hopeless_drift;
  bool troubled = false;
  bool lost = false;
  for (const Column& column : columns_) {
    // A column that ran on while it waited for the others is judged as if it had stopped in time.
    const double drift = column.difference / std::max(column.iterated, threshold(column));
    troubled = troubled || !(drift < tolerable_drift) || wanders(column) ||
               column.current > 1e3 * column.first;
    lost = lost || !(drift < hopeless_drift);
  }
  if (!troubled || !can_climb()) return lost ? Remedy::restart : Remedy::none;
  precision_ = precision_ == Precision::f16 ? Precision::f32 : Precision::f64;
  for (Column& column : columns_) column.best_at = iterations_;
  return Remedy::higher_precision;
}

bool Monitor::can_climb() const {
  return !options_.inner_precision && precision_ != Precision::f64;
}

bool Monitor::wanders(const Column& column) const {
  return options_.solver != Solver::cg && iterations_ - column.best_at > patience;
}

std::optional<Status> Monitor::status(const Column& column) const {
  if (!std::isfinite(column.first)) return Status::not_finite;
  if (column.current <= column.target) return Status::converged;
  if (iterations_ >= options_.max_iterations) return Status::iteration_limit;
  if (column.stalled) return Status::stagnated;
  const bool hopeless = !(column.current < divergence * column.first) ||
                        column.setbacks >= most_setbacks || wanders(column);
  if (!hopeless || (can_climb() && std::isfinite(column.current))) return std::nullopt;
  const bool blames_operator = options_.solver == Solver::cg && precision_ == Precision::f64;
  return blames_operator && !(column.best < regular_residual * column.first) ? Status::singular
                                                                             : Status::stagnated;
}

std::optional<ColumnReport> Monitor::verdict(int c) const {
  const std::optional<Status> ending = status(columns_[c]);
  if (!ending) return std::nullopt;
  return ColumnReport{*ending, columns_[c].current, iterations_};
}

bool Monitor::is_worse_than_zero(int c) const {
  return !(columns_[c].current <= columns_[c].first);
}

void Monitor::give_up() {
  for (Column& column : columns_) column.stalled = true;
}

void Monitor::drop(int c) {
  columns_[c] = columns_.back();
  columns_.pop_back();
}

}  // namespace quarkline
