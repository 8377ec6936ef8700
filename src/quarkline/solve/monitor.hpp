#pragma once

#include "quarkline/solve/krylov.hpp"
#include "quarkline/solve/reliable.hpp"

namespace quarkline {

/// Follows the norms of a batch's residuals, and decides when to look at them, when to update,
/// which precision to use, and when a column is finished. It touches no field.
///
/// The iterations between two reliable updates are a stretch, and those between two looks a run.
class Monitor {
 public:
  struct Run {
    int iterations = 0;
    /// An update is expected to be due after it, and would do no harm if it were not.
    bool should_end_stretch = false;
  };
  enum class Remedy : std::uint8_t { none, restart, higher_precision };

  Monitor(const SolveOptions& options, Precision precision, std::span<const double> source_norms,
          std::span<const double> targets);

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] std::vector<double> true_norms() const;
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  [[nodiscard]] Outlook outlook() const;

  void begin_stretch();
  /// How long the device can run before the first column may need attention, at its rate so far.
  [[nodiscard]] Run next_run(int shortest) const;
  void count(int iterations) { iterations_ += iterations; }
  void look_at(std::span<const double> iterated_norms);
  [[nodiscard]] bool update_is_due() const;

  /// Takes the norms of a reliable update.
  void judge(std::span<const ResidualNorms> norms);
  /// Takes those after a change of the solution that was not the iteration's.
  void note(std::span<const ResidualNorms> norms);
  /// After an update. For a higher precision, precision() changes.
  Remedy choose_remedy();

  /// Nothing, while the column has to go on. The residual is absolute.
  [[nodiscard]] std::optional<ColumnReport> verdict(int c) const;
  [[nodiscard]] bool is_worse_than_zero(int c) const;
  /// Ends all columns as stagnated.
  void give_up();
  /// Moves the last column into the place of this one.
  void drop(int c);

 private:
  struct Column {
    double target = 0;
    double first = 0;       // The norms of the true residual at the start,
    double current = 0;     // at the last update,
    double best = 0;        // and when it last halved.
    double iterated = 0;    // The norm of the iterated residual now,
    double peak = 0;        // its largest in this stretch,
    double difference = 0;  // and its distance from the true one.
    bool due = false;
    int best_at = 0;
    int setbacks = 0;
    bool stalled = false;
  };

  [[nodiscard]] bool is_multigrid() const { return options_.solver == Solver::multigrid; }
  [[nodiscard]] int stretch() const { return iterations_ - stretch_began_; }
  [[nodiscard]] double threshold(const Column& column) const;
  [[nodiscard]] bool can_climb() const;
  [[nodiscard]] bool wanders(const Column& column) const;
  [[nodiscard]] std::optional<Status> status(const Column& column) const;

  const SolveOptions& options_;
  Precision precision_;
  std::vector<Column> columns_;
  int iterations_ = 0;
  int stretch_began_ = 0;
  bool is_predictable_ = false;  // The last stretch was short, and did not end early.
};

}  // namespace quarkline
