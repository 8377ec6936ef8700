#include "bindings/define.hpp"

namespace quarkline::python {
namespace {

void bind_gauge_actions(nb::module_& module) {
  using W = LoopWeights;
  const auto plaquette = member("plaquette", &W::plaquette);
  const auto rectangle = member("rectangle", &W::rectangle);
  const auto parallelogram = member("parallelogram", &W::parallelogram);
  options_class<W>(module, "LoopWeights", "The weights of the loops in a gauge action.", plaquette,
                   rectangle, parallelogram);
  module.attr("wilson_weights") = W(wilson_weights);
  module.attr("symanzik_weights") = W(symanzik_weights);
  module.attr("iwasaki_weights") = W(iwasaki_weights);
  define(module, "one_loop_weights", &one_loop_weights, "u0"_a, "hisq_flavours"_a,
         "MILC's one-loop Symanzik action, whose beta is 10 / g^2.");
  options_class<Loop>(module, "Loop", "A closed path of a gauge action, such as 'xyXY'.",
                      required("path", &Loop::path), required("weight", &Loop::weight),
                      member("all_orientations", &Loop::all_orientations));
  options_class<GaugeAction>(
      module, "GaugeAction", "A coupling, and LoopWeights or a list of Loop.",
      required("beta", &GaugeAction::beta), member("weights", &GaugeAction::weights));

  define(
      module, "gauge_action",
      [](const GaugeField& links, double beta, const W& weights) {
        return gauge_action(links, beta, weights);
      },
      keywords<W>(plaquette, rectangle, parallelogram), "links"_a, "beta"_a,
      "beta times the sum over all loops of weight (1 - Re tr W / 3).");
  define(
      module, "gauge_action",
      [](const GaugeField& links, const GaugeAction& action) {
        return gauge_action(links, action);
      },
      "links"_a, "action"_a, "The same for a GaugeAction.");
  define(module, "gauge_force", &gauge_force, "links"_a, "action"_a,
         "What the action adds to dP/dt.");
}

void bind_hisq_force(nb::module_& module) {
  using O = HisqForceOptions;
  nb::class_<HisqForce> type(module, "HisqForce", "Sums the forces of HISQ terms.");
  define(
      type, "__init__",
      [](HisqForce* self, const GaugeField& links, const O& options) {
        new (self) HisqForce(links, options);
      },
      keywords<O>(member("boundary", &O::boundary), member("filter", &O::filter)), "links"_a);
  type.def_prop_ro("lattice", &HisqForce::lattice);
  define(type, "add_normal", &HisqForce::add_normal, "weight"_a, "x"_a, "dirac"_a, "naik_epsilon"_a,
         "Adds weight x^+ (4 m^2 - D^2) x, for a fixed x on even sites.");
  define(type, "finish", &HisqForce::finish, "What the terms so far add to dP/dt.");
}

}  // namespace

void bind_forces(nb::module_& module) {
  define(module, "gaussian_momenta", &gaussian_momenta, "lattice"_a, "seed"_a,
         "Traceless anti-Hermitian matrices with the weight exp(-kinetic_energy).");
  define(module, "kinetic_energy", &kinetic_energy, "momenta"_a, "The sum of tr P^+ P / 2.");
  define(module, "move_links", &move_links, "links"_a, "momenta"_a, "time"_a,
         "Replaces U by exp(time P) U.");
  define(module, "force_from", &force_from, "z"_a, "The traceless anti-Hermitian part.");
  bind_gauge_actions(module);
  bind_hisq_force(module);
}

}  // namespace quarkline::python
