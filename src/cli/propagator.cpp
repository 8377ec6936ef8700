#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "quarkline/dirac/action_choice.hpp"
#include "quarkline/measure/mesons.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/solve.hpp"

namespace quarkline::cli {
namespace {

void add_action(Output& output, const ActionChoice& choice) {
  output.entry("action", name(choice.action));
  output.entry("mass", *choice.mass);
  if (choice.csw) output.entry("csw", *choice.csw);
  if (choice.u0) output.entry("u0", *choice.u0);
  if (choice.naik_epsilon) output.entry("naik_epsilon", *choice.naik_epsilon);
  output.entry("time_boundary",
               choice.boundary == antiperiodic_in_time ? "antiperiodic" : "periodic");
  output.entry("link_format", name(choice.link_format));
}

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

void add_pion(Output& output, const std::vector<double>& correlator) {
  output.json["pion"] = correlator;
  output.line("\n     t  pion");
  for (int t = 0; const double value : correlator) output.line("{:6}  {:.12e}", t++, value);
}

class Propagator final : public Command {
 public:
  Description describe() override {
    return {
        "propagator",
        "Solve for the propagator from a point at the origin, and show its pion correlator",
        "propagator b6.nersc --action clover --kappa 0.1324 --csw 1.769",
        {
            value("FILE", "", file_, "A MILC, NERSC, ILDG or SciDAC file").required(),
            one_of("--action", named(all_actions), action_.action, "The fermion action").required(),
            value("--mass", "M", action_.mass, "The bare mass; staggered operators are 2M + D"),
            value("--kappa", "K", action_.kappa, "Wilson, clover: sets the mass to 1/(2K) - 4"),
            value("--csw", "C", action_.csw, "Clover: its coefficient, which must be given"),
            value("--u0", "U", action_.u0, "Asqtad: the tadpole factor (default: 1)"),
            value("--naik-epsilon", "E", action_.naik_epsilon,
                  "HISQ: the correction of the Naik term (default: 0)"),
            time_boundary_option(action_.boundary),
            positive_value(
                "--tolerance", "R", solve_.tolerance,
                fmt::format("On |b - Mx|/|b| for every column (default: {})", solve_.tolerance)),
            one_of("--solver", named(all_solvers), solve_.solver,
                   "The Krylov solver (default: auto)"),
            positive_value("--max-iterations", "N", solve_.max_iterations,
                           fmt::format("When to give up (default: {})", solve_.max_iterations)),
            one_of("--precision", auto_or_named(all_precisions), solve_.inner_precision,
                   "Of the inner iterations (default: as low as converges)"),
            one_of("--link-format", named(all_link_formats), action_.link_format,
                   "How the operator stores its links (default: compressed)"),
        }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    const ActionChoice action = completed(action_);
    const Dirac dirac = make_dirac(read_gauge(context, file_, read), action);
    const auto [quark, report] = solve(dirac, point_source(dirac), solve_);

    Output output;
    output.entry("dims", dirac.lattice().extents());
    output.entry("device", context.device().description());
    output.entry("ranks", dirac.lattice().geometry().ranks());
    add_action(output, action);
    add_report(output, report);
    add_pion(output, pion(quark));
    return output;
  }

 private:
  std::filesystem::path file_;
  ActionChoice action_;
  SolveOptions solve_;
};

}  // namespace

std::unique_ptr<Command> propagator_command() { return std::make_unique<Propagator>(); }

}  // namespace quarkline::cli
