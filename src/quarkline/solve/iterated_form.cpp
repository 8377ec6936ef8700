#include "quarkline/solve/iterated_form.hpp"

#include <cmath>
#include <ranges>
#include <utility>

#include "quarkline/solve/checks.hpp"

namespace quarkline {
namespace {

Solver solver_for(const LinearOperator& op, const SolveOptions& options) {
  if (const Solver chosen = chosen_solver(options); chosen != Solver::automatic) return chosen;
  const bool suits_cg = op.traits().positive || op.traits().needs_normal_equations;
  return suits_cg ? Solver::cg : Solver::bicgstab;
}

/// The side on which the Schur complement is divided by the site-diagonal part A.
enum class Divided : std::uint8_t { nowhere, on_left, on_right };

struct EvenOddForm {
  LinearOperator op;
  Divided divided;
};

EvenOddForm even_odd_form(const Dirac& dirac, const SolveOptions& options) {
  const LinearOperator schur = dirac.schur();
  if (options.preconditioner) return {schur, Divided::nowhere};
  if (dirac.has_fifth_dimension()) return {dirac.balanced_schur(), Divided::on_right};
  if (schur.traits().positive || solver_for(schur, options) == Solver::cg)
    return {schur, Divided::nowhere};
  return {dirac.balanced_schur(), Divided::on_left};
}

/// Divides a source by A, and its targets by as much as that shrinks it. The residual will not
/// shrink in quite the same way, but a column that falls short gets another attempt.
void balance(const Dirac& dirac, Field& source, std::span<double> targets) {
  const std::vector<double> before = norms(source);
  dirac.divide_by_diagonal(source);
  for (const auto [c, after] : std::views::enumerate(norms(source)))
    if (after > 0) targets[c] *= after / before[c];
}

}  // namespace

LinearOperator cg_operator(const LinearOperator& op) {
  return op.traits().positive ? op : normal(adjoint(op));
}

LinearOperator cg_operator(const Dirac& dirac) {
  if (!dirac.reducible()) return cg_operator(LinearOperator(dirac));
  return cg_operator(even_odd_form(dirac, {.solver = Solver::cg}).op);
}

// CG needs a positive operator, so on any other it solves A A^+ y = b for x = A^+ y. The residual
// of that system is the residual of A x = b.
SolveReport iterate(const LinearOperator& op, Field& x, Field b, std::span<const double> targets,
                    SolveOptions options, const GivesWay& gives_way,
                    std::span<const double> shifts) {
  options.solver = solver_for(op, options);
  if (options.solver != Solver::cg || op.traits().positive)
    return solve_reliably(op, x, b, targets, options, shifts, gives_way);
  Field y(x.lattice(), x.shape());
  SolveReport report = solve_reliably(cg_operator(op), y, b, targets, options, {}, gives_way);
  op.apply(x, y, Dagger::yes);
  return report;
}

SolveReport iterate_even_odd(const Dirac& dirac, Field& x, const Field& b,
                             std::vector<double> targets, const SolveOptions& options,
                             const GivesWay& gives_way) {
  const auto [op, divided] = even_odd_form(dirac, options);
  for (double& target : targets) target *= std::abs(dirac.schur_scale());
  Field even = x.on(Sites::even);
  Field reduced = dirac.reduce(b);
  if (divided == Divided::on_left) balance(dirac, reduced, targets);
  SolveReport report = iterate(op, even, std::move(reduced), targets, options, gives_way);
  if (divided == Divided::on_right) dirac.divide_by_diagonal(even);
  dirac.reconstruct(x, b);
  return report;
}

}  // namespace quarkline
