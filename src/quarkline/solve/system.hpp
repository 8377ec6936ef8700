#pragma once

#include "quarkline/solve/reliable.hpp"

namespace quarkline {

class MultigridOnDemand;

/// What x holds when a solve begins.
enum class Start : std::uint8_t { zero, guess };

/// The system that the user asked for, and the even-odd form that is iterated in its place, if any.
class System {
 public:
  /// With shifts, column c has the operator A + shifts[c].
  explicit System(LinearOperator op, std::vector<double> shifts = {})
      : op_(std::move(op)), shifts_(std::move(shifts)) {}
  System(const Dirac& dirac, const SolveOptions& options);

  /// The system for some of the columns.
  [[nodiscard]] System slice(int first_column, int count) const;

  /// b - M x
  [[nodiscard]] Field residual(const Field& x, const Field& b) const;

  /// Solves for x, with a tolerance for each column in place of that of the options. Columns that
  /// fall short are tried again on their residual, for as long as that helps or another method is
  /// left. Only the recomputed residual can declare success.
  SolveReport solve(Field& x, const Field& b, std::span<const double> tolerances,
                    const SolveOptions& options, Start start = Start::zero) const;

 private:
  [[nodiscard]] SolveOptions first_method(const SolveOptions& options) const;
  /// x comes in as zero.
  SolveReport attempt(Field& x, const Field& b, std::vector<double> targets,
                      const SolveOptions& options, const GivesWay& gives_way = {}) const;
  SolveReport attempt_from_guess(Field& x, const Field& b, const std::vector<double>& targets,
                                 const SolveOptions& options, const GivesWay& gives_way) const;

  LinearOperator op_;
  std::vector<double> shifts_;
  std::optional<Dirac> dirac_;
  std::shared_ptr<MultigridOnDemand> multigrid_;
};

/// Adds what concerns a solve as a whole, not its columns.
void add_totals(SolveReport& total, const SolveReport& part);

}  // namespace quarkline
