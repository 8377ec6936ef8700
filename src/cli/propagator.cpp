#include "cli/action_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "quarkline/measure/mesons.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/domain_walls.hpp"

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
  for (int t = 0; const double value : correlator) output.line("{:6}  {:.12e}", t++, value);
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
                positive_value("--tolerance", "R", solve_.tolerance,
                               fmt::format("On |b - Mx|/|b| for every column (default: {})",
                                           solve_.tolerance)),
                one_of("--solver", named(all_solvers), solve_.solver,
                       "The Krylov solver (default: auto)"),
                positive_value("--max-iterations", "N", solve_.max_iterations,
                               fmt::format("When to give up (default: {})", solve_.max_iterations)),
                one_of("--precision", auto_or_named(all_precisions), solve_.inner_precision,
                       "Of the inner iterations (default: as low as converges)"),
            }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    const ActionChoice action = completed(action_);
    const Dirac dirac = make_dirac(read_gauge(context, file_, read), action);
    const Field source = point_source(dirac, site_);

    Output output;
    output.entry("dims", dirac.lattice().extents());
    output.entry("device", context.device().description());
    output.entry("ranks", dirac.lattice().geometry().ranks());
    add_action(output, action);
    output.entry("source", site_);
    if (dirac.has_fifth_dimension()) {
      const auto [quark, midpoint, report] = solve_domain_walls(dirac, source, solve_);
      add_report(output, report);
      add_correlator(output, "pion", pion(quark));
      add_correlator(output, "midpoint", pion(midpoint));
      add_correlator(output, "residual_mass", residual_mass(midpoint, quark));
    } else {
      const auto [quark, report] = solve(dirac, source, solve_);
      add_report(output, report);
      add_correlator(output, "pion", pion(quark));
    }
    return output;
  }

 private:
  std::filesystem::path file_;
  ActionChoice action_;
  Coordinates site_{};
  SolveOptions solve_;
};

}  // namespace

std::unique_ptr<Command> propagator_command() { return std::make_unique<Propagator>(); }

}  // namespace quarkline::cli
