#include <algorithm>
#include <ranges>

#include "cli/action_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/multigrid_options.hpp"
#include "cli/output.hpp"
#include "quarkline/dirac/layered_fields.hpp"
#include "quarkline/io/eigen_file.hpp"
#include "quarkline/io/field_file.hpp"
#include "quarkline/measure/mesons.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/domain_walls.hpp"
#include "quarkline/solve/history.hpp"
#include "quarkline/solve/inverse.hpp"
#include "quarkline/solve/multi_shift.hpp"

namespace quarkline::cli {
namespace {

void add_report(Output& output, const SolveReport& report) {
  output.entry("solver", name(report.solver));
  output.entry("inner_precision", name(report.inner_precision));
  output.entry("reliable_updates", report.reliable_updates);
  output.entry("iterations", report.iterations());
  output.entry("true_residual", report.true_residual());
  output.entry("converged", report.converged());
  output.entry("seconds", report.seconds);

  output.line("\ncolumn  iterations  true residual  status");
  for (int index = 0; const auto& [status, true_residual, iterations] : report.columns) {
    output.json["columns"].push_back(
        {{"status", name(status)}, {"true_residual", true_residual}, {"iterations", iterations}});
    output.line("{:6}  {:10}  {:13.3e}  {}", index, iterations, true_residual, name(status));
    if (status != Status::converged && output.failure.empty())
      output.failure = fmt::format(
          "the solve did not converge: column {} has the status '{}' at a residual "
          "of {:.3e}",
          index, name(status), true_residual);
    ++index;
  }
}

void add_correlator(Output& output, const std::string& key, const std::vector<double>& correlator) {
  output.json[key] = correlator;
  output.line("\n     t  {}", key);
  for (const auto [t, value] : std::views::enumerate(correlator))
    output.line("{:6}  {:.12e}", t, value);
}

void add_solution(Output& output, const Solution& solution) {
  add_report(output, solution.report);
  add_correlator(output, "pion", pion(solution.field));
}

/// The first mass is the action's own.
void add_masses(Output& output, std::span<const double> masses,
                std::span<const Solution> solutions) {
  add_solution(output, solutions[0]);
  for (std::size_t i = 1; i < masses.size(); ++i) {
    Output other;
    other.entry("mass", masses[i]);
    add_solution(other, solutions[i]);
    output.json["other_masses"].push_back(other.json);
    output.text += '\n' + other.text;
    if (output.failure.empty() && !other.failure.empty())
      output.failure = fmt::format("at the mass {}, {}", masses[i], other.failure);
  }
}

/// The pion is a sum over columns, so the propagator is never held whole.
void add_pion(Output& output, const Dirac& dirac, const Field& source,
              const SolveOptions& options) {
  std::vector<double> correlator(dirac.lattice().extents()[time_direction]);
  const auto add = [&](const Field& columns, int /*first*/) {
    std::ranges::transform(correlator, pion(columns), correlator.begin(), std::plus());
  };
  add_report(output, solve_by_batch(dirac, source, add, options));
  add_correlator(output, "pion", correlator);
}

LinearOperator rough_inverse(const Dirac& dirac, int iterations) {
  const LinearOperator op = dirac.reducible() ? dirac.schur() : LinearOperator(dirac);
  return approximate_inverse(op, {.tolerance = 0.1, .max_iterations = iterations});
}

class Propagator final : public Command {
 public:
  Description describe() override {
    return {
        "propagator", "Solve for the propagator from a point, and show its pion correlator",
        "propagator b6.nersc --action clover --kappa 0.1324 --csw 1.769",
        std::vector{value("FILE", "", file_, "A gauge file").required()} + action_options(action_) +
            std::vector{
                value("--source", "X,Y,Z,T", site_, "The site of the source (default: the origin)"),
                tolerance_value(solve_.tolerance,
                                fmt::format("On |b - Mx|/|b| for every column (default: {})",
                                            solve_.tolerance)),
                one_of("--solver", named(all_solvers), solve_.solver, "The solver (default: auto)"),
                positive_value("--max-iterations", "N", solve_.max_iterations,
                               fmt::format("When to give up (default: {})", solve_.max_iterations)),
                one_of("--precision", auto_or_named(all_precisions), solve_.inner_precision,
                       "Of the inner iterations (default: as low as converges)"),
                positive_value(
                    "--degree", "L", solve_.degree,
                    fmt::format("Of bicgstab-l (default: {})", SolveOptions::default_degree)),
                positive_value("--basis-size", "N", solve_.basis_size,
                               fmt::format("The directions that gcr keeps (default: {})",
                                           SolveOptions::default_basis_size)),
                positive_value("--precondition", "N", inner_iterations_,
                               "Precondition gcr with at most N iterations of an inner solver"),
                repeated("--guess", "FILE", guesses_,
                         "Start from a saved propagator; if repeated, from their best combination"),
                value("--save", "OUT", save_, "Write the propagator to a SciDAC file"),
                flag("--force", overwrite_, "Replace saved files that exist"),
                value("--deflate", "MODES", modes_file_,
                      "Low modes for CG, saved by eigen --operator even-odd"),
                value("--other-masses", "M[,M...]", other_masses_,
                      "Staggered: more masses, solved for in the same Krylov space"),
            } +
            multigrid_.options()};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    const ActionChoice action = completed(action_);
    refuse_conflicts();
    if (save_) require_writable(context, *save_, {.overwrite = overwrite_});
    const Dirac dirac = make_dirac(read_gauge(context, file_, read), action);
    context.device().trim();  // The links and the scratch of the set-up are not needed again.
    const Field source = point_source(dirac, site_);
    SolveOptions options = solve_;
    std::optional<Eigenpairs> modes;
    if (modes_file_)
      options.deflation = &modes.emplace(read_eigenpairs(context, *modes_file_, {.file = read}));
    if (inner_iterations_) options.preconditioner = rough_inverse(dirac, *inner_iterations_);
    const std::optional<Field> guess = read_guess(dirac, source, read);

    Output output;
    output.entry("dims", dirac.lattice().extents());
    output.entry("device", context.device().description());
    output.entry("ranks", dirac.lattice().geometry().ranks());
    add_action(output, action);
    output.entry("source", site_);
    std::optional<Multigrid> multigrid;
    if (solve_.solver == Solver::multigrid || multigrid_.is_given())
      options.multigrid = &multigrid.emplace(multigrid_.set_up(dirac, overwrite_, output));
    if (!other_masses_.empty()) {
      std::vector<double> masses = other_masses_;
      masses.insert(masses.begin(), *action.mass);
      add_masses(output, masses, solve_masses(dirac, source, masses, options, Caller{}));
    } else if (dirac.has_fifth_dimension()) {
      const auto [quark, midpoint, report] = solve_domain_walls(dirac, source, options);
      add_report(output, report);
      add_correlator(output, "pion", pion(quark));
      add_correlator(output, "midpoint", pion(midpoint));
      add_correlator(output, "residual_mass", residual_mass(midpoint, quark));
      save(quark, output);
    } else if (guess || save_) {
      const Solution solution = guess ? solve_from(dirac, source, *guess, options, Caller{})
                                      : solve(dirac, source, options);
      add_solution(output, solution);
      save(solution.field, output);
    } else {
      add_pion(output, dirac, source, options);
    }
    return output;
  }

 private:
  void refuse_conflicts() const {
    if (multigrid_.is_given() && solve_.solver != Solver::automatic &&
        solve_.solver != Solver::multigrid)
      throw InputError(
          fmt::format("multigrid's options do not go with --solver {}", name(solve_.solver)));
    if (!other_masses_.empty() && (!guesses_.empty() || save_ || inner_iterations_))
      throw InputError("--other-masses goes with none of --guess, --save and --precondition");
  }

  [[nodiscard]] std::optional<Field> read_guess(const Dirac& dirac, const Field& source,
                                                const ReadOptions& read) const {
    if (guesses_.empty()) return {};
    if (dirac.has_fifth_dimension())
      throw InputError("--guess does not go with domain walls, whose fifth dimension is not saved");
    const Context& context = source.context();
    if (guesses_.size() == 1) return read_field(context, guesses_[0], {.file = read});
    SolutionHistory history(static_cast<int>(guesses_.size()));
    for (const auto& file : guesses_)
      history.remember(read_field(context, file, {.file = read}), Caller{});
    if (dirac.traits().layers == 1) return history.guess(dirac, source, Caller{});
    return history.guess(dirac, layered_source(dirac, source), Caller{});
  }

  /// With what is known of the solve, which may not have converged.
  void save(const Field& quark, const Output& output) const {
    if (!save_) return;
    auto notes = output.json;
    for (const char* key : {"columns", "pion", "midpoint", "residual_mass"}) notes.erase(key);
    write_field(quark, *save_, {.overwrite = overwrite_, .metadata = {{"solve", to_text(notes)}}});
  }

  std::filesystem::path file_;
  ActionChoice action_;
  Coordinates site_{};
  SolveOptions solve_;
  std::optional<std::filesystem::path> modes_file_;
  std::optional<int> inner_iterations_;
  std::vector<std::filesystem::path> guesses_;
  std::optional<std::filesystem::path> save_;
  bool overwrite_ = false;
  std::vector<double> other_masses_;
  MultigridChoice multigrid_;
};

}  // namespace

std::unique_ptr<Command> propagator_command() { return std::make_unique<Propagator>(); }

}  // namespace quarkline::cli
