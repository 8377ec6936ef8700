#include "bindings/define.hpp"
#include "bindings/shared_keywords.hpp"

namespace quarkline::python {
namespace {

void bind_simulation_options(nb::module_& module) {
  options_class<IntegratorLevel>(
      module, "IntegratorLevel", "So many steps in the trajectory, or in each outer drift.",
      member("integrator", &IntegratorLevel::integrator), member("steps", &IntegratorLevel::steps));
  using C = ActionChoice;
  using Q = SeaQuarks;
  const auto of_quark = [](const char* name, auto parameter) {
    return member(name, [=](auto& sea) -> auto& { return sea.quark.*parameter; });
  };
  options_class<Q>(module, "SeaQuarks", "Flavours of equal mass, and how they are simulated.",
                   member("name", &Q::name), of_quark("action", &C::action),
                   of_quark("mass", &C::mass), of_quark("kappa", &C::kappa),
                   of_quark("csw", &C::csw), of_quark("mu", &C::mu),
                   of_quark("naik_epsilon", &C::naik_epsilon), of_quark("boundary", &C::boundary),
                   member("flavours", &Q::flavours), member("hasenbusch", &Q::hasenbusch),
                   member("levels", &Q::levels), member("pseudofermions", &Q::pseudofermions),
                   member("stout_steps", &Q::stout_steps), member("stout_rho", &Q::stout_rho),
                   member("spectrum", &Q::spectrum));
}

void bind_chain(nb::module_& module) {
  record<ForceNorm>(module, "ForceNorm", "The size of one force over a trajectory.",
                    member("name", &ForceNorm::name), member("level", &ForceNorm::level),
                    member("rms", &ForceNorm::rms), member("largest", &ForceNorm::largest));
  using T = Trajectory;
  record<T>(module, "Trajectory", "What one trajectory did.", member("number", &T::number),
            member("delta_h", &T::delta_h), member("accepted", &T::accepted),
            member("warm_up", &T::warm_up), member("plaquette", &T::plaquette),
            member("forces", &T::forces), member("iterations", &T::iterations),
            member("solver_seconds", &T::solver_seconds));
  record<Reversal>(module, "Reversal", "What is left after a trajectory and its reverse.",
                   member("delta_h", &Reversal::delta_h),
                   member("link_distance", &Reversal::link_distance));

  using O = HmcOptions;
  nb::class_<Hmc> type(module, "Hmc", "A Markov chain of gauge fields, with dynamical quarks.");
  define(
      type, "__init__",
      [](Hmc* self, const GaugeField& start, const GaugeAction& gauge, O options) {
        options.gauge = gauge;
        new (self) Hmc(start, options);
      },
      keywords<O>(
          member("quarks", &O::quarks), member("levels", &O::levels),
          member("trajectory_length", &O::trajectory_length), member("tolerance", &O::tolerance),
          member("force_tolerance", &O::force_tolerance),
          member("max_iterations", &O::max_iterations), member("seed", &O::seed),
          member("warm_up", &O::warm_up), member("trajectories_done", &O::trajectories_done)),
      "start"_a, "gauge"_a, "Starts from a copy of the links.");
  define(type, "step", &Hmc::step, "One trajectory. If it raises, the chain is as it was.");
  define(type, "check_reversibility", &Hmc::check_reversibility,
         "Integrates the next trajectory and its reverse, and leaves the chain as it is.");
  define(
      type, "links", [](const Hmc& self) { return self.links().copy(); }, "A copy of the links.");
  type.def_prop_ro("trajectories", &Hmc::trajectories).def_prop_ro("context", &Hmc::context);
}

HmcReport simulate_and_warn(const Context& context, const std::filesystem::path& job_file,
                            const JobOptions& options) {
  HmcReport report = run_hmc(context, job_file, options);
  if (!report.failure.empty()) warn_of_failure("{}", report.failure);
  return report;
}

void bind_simulation_jobs(nb::module_& module) {
  record<ChainMean>(module, "ChainMean", "A mean over trajectories, with its error from 20 bins.",
                    member("value", &ChainMean::value), member("error", &ChainMean::error));
  using R = HmcReport;
  record<R>(module, "HmcReport", "How far a simulation is, and the means of its log.",
            member("trajectories", &R::trajectories), member("pending", &R::pending),
            member("failure", &R::failure), member("acceptance", &R::acceptance),
            member("plaquette", &R::plaquette), member("exp_minus_delta_h", &R::exp_minus_delta_h));
  define(module, "run_hmc", &simulate_and_warn, job_keywords(), "context"_a, "job_file"_a,
         "Runs the simulation of a TOML job file, from its checkpoint if there is one.\n\n"
         "If it has to stop early, it issues a ConvergenceWarning.");
}

}  // namespace

void bind_simulations(nb::module_& module) {
  record<Rational>(module, "Rational", "constant + sum_k residues[k] / (x + shifts[k])",
                   member("constant", &Rational::constant), member("residues", &Rational::residues),
                   member("shifts", &Rational::shifts), member("error", &Rational::error))
      .def("__call__", &Rational::operator(), "x"_a);
  define(module, "rational_power", &rational_power, "power"_a, "lower"_a, "upper"_a,
         "tolerance"_a = 1e-10, "The Remez approximation of x^power that meets a relative error.");
  bind_simulation_options(module);
  bind_chain(module);
  bind_simulation_jobs(module);
}

}  // namespace quarkline::python
