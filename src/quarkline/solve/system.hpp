#pragma once

#include "quarkline/solve/reliable.hpp"
#include "quarkline/solve/residual.hpp"

namespace quarkline {

class MultigridOnDemand;

/// What x holds when a solve begins.
enum class Start : std::uint8_t { zero, guess };

/// A column is solved when the norm of its residual is within the tolerance of its source's.
struct Goal {
  double source = 0;
  double tolerance = 0;
};
std::vector<Goal> goals_for(std::span<const double> source_norms, double tolerance);

/// The system that the user asked for, and the even-odd form that is iterated in its place, if any.
class System {
 public:
  struct Outcome {
    SolveReport report;
    Field residual;
  };

  /// With shifts, column c has the operator A + shifts[c].
  explicit System(LinearOperator op, std::vector<double> shifts = {})
      : op_(std::move(op)), shifts_(std::move(shifts)) {}
  System(const Dirac& dirac, const SolveOptions& options);

  /// The system for some of the columns.
  [[nodiscard]] System slice(int first_column, int count) const;

  [[nodiscard]] Residual residual(const Field& x, const Field& b) const;

  /// Solves for x, with a goal for each column in place of the options' tolerance. Columns that
  /// fall short are tried again on their residual, for as long as that helps or another method is
  /// left. Only the recomputed residual can declare success.
  Outcome solve(Field& x, const Field& b, std::span<const Goal> goals, const SolveOptions& options,
                Start start = Start::zero) const;

 private:
  [[nodiscard]] SolveOptions first_method(const SolveOptions& options) const;
  /// x comes in as zero.
  SolveReport attempt(Field& x, const Field& b, std::vector<double> targets,
                      const SolveOptions& options, const GivesWay& gives_way = {}) const;
  SolveReport attempt_from_guess(Field& x, const Field& b, std::span<const Goal> goals,
                                 const std::vector<double>& targets, const SolveOptions& options,
                                 const GivesWay& gives_way) const;

  LinearOperator op_;
  std::vector<double> shifts_;
  std::optional<Dirac> dirac_;
  std::shared_ptr<MultigridOnDemand> multigrid_;
};

/// Adds what concerns a solve as a whole, not its columns.
void add_totals(SolveReport& total, const SolveReport& part);

}  // namespace quarkline
