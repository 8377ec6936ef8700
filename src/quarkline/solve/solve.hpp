#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "quarkline/dirac/dirac.hpp"

namespace quarkline {

enum class Solver : std::uint8_t {
  automatic,  ///< CG for positive, twisted and domain-wall operators; else BiCGStab, then CG.
  cg,         ///< On the normal equations, unless the operator is positive.
  bicgstab,
  bicgstab_l,
  gcr,        ///< Flexible and restarted.
  multigrid,  ///< GCR with a multigrid cycle, and `automatic` if that stalls.
};
inline constexpr std::array all_solvers{Solver::automatic,  Solver::cg,  Solver::bicgstab,
                                        Solver::bicgstab_l, Solver::gcr, Solver::multigrid};

enum class Status : std::uint8_t {
  converged,
  iteration_limit,
  stagnated,   ///< The residual stopped falling: the tolerance is out of this solver's reach.
  singular,    ///< The iteration diverged or broke down in double precision.
  not_finite,  ///< The source holds a NaN or an infinity.
};

std::string_view name(Solver solver);
std::string_view name(Status status);

template <class Value>
struct Spectrum;
class Multigrid;

struct SolveOptions {
  static constexpr int default_degree = 4;
  static constexpr int max_degree = 8;
  static constexpr int default_basis_size = 16;
  static constexpr int max_basis_size = 256;

  double tolerance = 1e-10;  ///< On |b - M x| / |b| in double precision, for every column.
  Solver solver = Solver::automatic;
  int max_iterations = 100000;
  /// The precision of the iterations. By default it starts low and climbs when it has to.
  std::optional<Precision> inner_precision;
  /// The l of BiCGStab(l), which `automatic` then means.
  std::optional<int> degree;
  /// The most directions that GCR keeps before it restarts. `automatic` then means GCR, unless
  /// there is a multigrid set-up.
  std::optional<int> basis_size;
  /// Any approximate inverse, for GCR, which `automatic` then means. For a Dirac operator it is one
  /// of M on all sites, or one of schur() on even sites.
  std::optional<LinearOperator> preconditioner;
  /// Low modes of cg_operator(), for CG, which `automatic` then means. They are not copied.
  const Spectrum<double>* deflation = nullptr;
  /// A set-up for the multigrid solver, which `automatic` then means. It may be that of another
  /// operator on the same lattice. Without one, each multigrid solve makes its own.
  const Multigrid* multigrid = nullptr;
};

struct ColumnReport {
  Status status = Status::converged;
  double true_residual = 0;  ///< Recomputed from the solution that is returned.
  int iterations = 0;
};

struct SolveReport {
  std::vector<ColumnReport> columns;
  Solver solver = Solver::automatic;           ///< The last that ran.
  Precision inner_precision = Precision::f64;  ///< The last that ran.
  int reliable_updates = 0;
  double seconds = 0;

  [[nodiscard]] bool converged() const;
  /// Of the worst column.
  [[nodiscard]] double true_residual() const;
  /// Of the column that took the most.
  [[nodiscard]] int iterations() const;
};

struct Solution {
  Field field;
  SolveReport report;
};

/// Solves M x = b for every column of a double-precision source, with even-odd preconditioning.
/// A source on one parity is zero on the other. A solve that fails says so in its report.
/// Time slices on which the solution is tiny, as for a heavy quark, are resolved too.
/// For a source of one layer, domain walls give the physical quark field, and a doublet gives twice
/// as many columns, with the source in each flavour in turn.
[[nodiscard]] Solution solve(const Dirac& dirac, const Field& source,
                             const SolveOptions& options = {}, Caller caller = Caller::current());

/// The same for any operator, such as a Schur complement.
[[nodiscard]] Solution solve(const LinearOperator& op, const Field& source,
                             const SolveOptions& options = {}, Caller caller = Caller::current());

/// Takes some columns of a solution, and the number of the first.
using BatchUse = std::function<void(Field columns, int first)>;
/// As solve(), but hands the solution over one batch at a time, and so never holds it whole.
[[nodiscard]] SolveReport solve_by_batch(const Dirac& dirac, const Field& source,
                                         const BatchUse& use, const SolveOptions& options = {},
                                         Caller caller = Caller::current());

/// As solve(), from a guess of any precision. Its columns that are worse than zero are left out.
[[nodiscard]] Solution solve_from(const Dirac& dirac, const Field& source, const Field& guess,
                                  const SolveOptions& options = {},
                                  Caller caller = Caller::current());
[[nodiscard]] Solution solve_from(const LinearOperator& op, const Field& source, const Field& guess,
                                  const SolveOptions& options = {},
                                  Caller caller = Caller::current());

/// What CG iterates on to solve with A: A itself if it is positive, and otherwise A A^+.
LinearOperator cg_operator(const LinearOperator& op);
/// The same for the even-odd form of a Dirac operator, if it has one.
LinearOperator cg_operator(const Dirac& dirac);

}  // namespace quarkline
