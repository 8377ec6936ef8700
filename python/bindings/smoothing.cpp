#include "bindings/define.hpp"

namespace quarkline::python {
namespace {

template <class Options, class... Access>
void define_smearing(nb::module_& module, const char* name,
                     GaugeField (*smear)(const GaugeField&, const Options&), const char* doc,
                     Member<Access>... parameters) {
  define(module, name, smear,
         keywords<Options>(parameters..., member("steps", &Options::steps),
                           member("directions", &Options::directions)),
         "links"_a, doc);
}

void bind_link_smearing(nb::module_& module) {
  module.attr("all_directions") = all_directions;
  module.attr("spatial_directions") = spatial_directions;
  define_smearing(module, "ape_smear", &ape_smear,
                  "Links projected from (1 - alpha) U + alpha times the mean of its staples.",
                  required("alpha", &ApeOptions::alpha),
                  member("projection", &ApeOptions::projection));
  define_smearing(module, "stout_smear", &stout_smear,
                  "Stout links, over-improved if epsilon is not 1.",
                  required("rho", &StoutOptions::rho), member("epsilon", &StoutOptions::epsilon));
  define_smearing(module, "hyp_smear", &hyp_smear, "HYP links; alpha1 is of the outermost level.",
                  member("alpha1", &HypOptions::alpha1), member("alpha2", &HypOptions::alpha2),
                  member("alpha3", &HypOptions::alpha3),
                  member("projection", &HypOptions::projection));
}

auto flow_keywords() {
  return keywords<FlowOptions>(member("kind", &FlowOptions::kind),
                               member("step", &FlowOptions::step),
                               member("tolerance", &FlowOptions::tolerance));
}

void bind_flow_steps(nb::module_& module) {
  using Flow = InContext<GradientFlow>;
  nb::class_<Flow> type(module, "GradientFlow", "Links that flow, step by step.");
  define(
      type, "__init__",
      [](Flow* self, const GaugeField& links, const FlowOptions& options) {
        new (self) Flow{links.context(), GradientFlow(links, options)};
      },
      flow_keywords(), "links"_a, "Starts from a copy of the links.");
  type.def_prop_ro("time", [](const Flow& self) { return self.object.time(); });
  define(
      type, "links", [](const Flow& self) { return self.object.links(); },
      "A copy of the links at this time.");
  define(
      type, "step", [](Flow& self, double limit) { self.object.step(limit); }, "limit"_a = HUGE_VAL,
      "Takes one step, which is shortened if it would pass the limit.");
  define(
      type, "advance_to", [](Flow& self, double time) { self.object.advance_to(time); }, "time"_a,
      "Steps up to a flow time.");
}

void bind_flow(nb::module_& module) {
  define(module, "flow", &flow, flow_keywords(), "links"_a, "time"_a,
         "The links at a flow time. With a tolerance, the step adapts.");
  record<FlowPoint>(module, "FlowPoint", "The observables at one flow time.",
                    member("t", &FlowPoint::t), member("plaquette", &FlowPoint::plaquette),
                    member("clover", &FlowPoint::clover));
  record<FlowHistory>(module, "FlowHistory", "A scale is None if the flow did not get that far.",
                      member("points", &FlowHistory::points))
      .def("t0", &FlowHistory::t0, "reference"_a = 0.3, "Where t^2 E is the reference value.")
      .def("w0", &FlowHistory::w0, "reference"_a = 0.3,
           "The square root of the t at which t d(t^2 E)/dt is the reference value.");
  define(module, "measure_flow", &measure_flow, flow_keywords(), "links"_a, "time"_a,
         "Flows up to a time, and measures at the start and after every step.");
}

}  // namespace

void bind_smoothing(nb::module_& module) {
  bind_link_smearing(module);
  bind_flow_steps(module);
  bind_flow(module);
}

}  // namespace quarkline::python
