#include "bindings/define.hpp"
#include "bindings/shared_keywords.hpp"

namespace quarkline::python {
namespace {

void bind_gauge_field(nb::module_& module) {
  nb::class_<GaugeField, Field> type(module, "GaugeField",
                                     "Links in double precision: column mu joins x to x + mu.");
  define(
      type, "__init__",
      [](GaugeField* self, const Lattice& lattice) { new (self) GaugeField(lattice); }, "lattice"_a,
      "Unit links.");
  define(
      type, "__init__",
      [](GaugeField* self, const Field& field) { new (self) GaugeField(field.copy(), Caller{}); },
      "field"_a, "A copy of four columns of colour matrices.");
  define(type, "copy", &GaugeField::copy, "A copy with storage of its own.");

  define(module, "random_gauge", &random_gauge, "lattice"_a, "seed"_a,
         "Independent links, uniform in SU(3).");
  define(module, "heatbath", &heatbath, heatbath_keywords(), "links"_a,
         "Updates the links in place under the Wilson gauge action.\n\n"
         "To continue a chain, pass the sweeps already made with this seed as first_sweep.");
  define(module, "reunitarise", &reunitarise, "links"_a, "MILC's projection to SU(3), in place.");
  define(module, "distance_from_su3", &distance_from_su3, "links"_a,
         "The largest entry of U U^+ - 1 or det U - 1.");
}

std::tuple<GaugeField, Field, GaugeFixingReport> fix_and_warn(const GaugeField& links,
                                                              const GaugeFixingOptions& options) {
  auto [fixed, transformation, report] = fix_gauge(links, options);
  if (!report.converged) {
    warn_of_failure("{} gauge was not reached: theta is {:.3g} after {} iterations", options.gauge,
                    report.theta, report.iterations);
  }
  return {std::move(fixed), std::move(transformation), report};
}

void bind_gauge_fixing(nb::module_& module) {
  using R = GaugeFixingReport;
  record<R>(module, "GaugeFixingReport",
            "theta is the mean squared divergence, and the functional the mean fixed link trace.",
            member("converged", &R::converged), member("iterations", &R::iterations),
            member("theta", &R::theta), member("functional", &R::functional));
  using O = GaugeFixingOptions;
  define(module, "fix_gauge", &fix_and_warn,
         keywords<O>(member("gauge", &O::gauge), member("tolerance", &O::tolerance),
                     member("max_iterations", &O::max_iterations),
                     member("overrelaxation", &O::overrelaxation)),
         "links"_a,
         "Returns the fixed links, the transformation that gives them, and a report.\n\n"
         "If theta does not reach the tolerance, it issues a ConvergenceWarning.");
  define(module, "gauge_transform", &gauge_transform, "links"_a, "g"_a,
         "g(x) U_mu(x) g(x + mu)^+, for one column g of colour matrices.");
}

void bind_fat_links(nb::module_& module) {
  record<ImprovedLinks>(module, "ImprovedLinks",
                        "The one-hop and three-hop links of an improved staggered action.",
                        member("fat", &ImprovedLinks::fat), member("naik", &ImprovedLinks::naik),
                        member("naik_coefficient", &ImprovedLinks::naik_coefficient));
  define(module, "asqtad_links", &asqtad_links, "links"_a, "u0"_a = AsqtadOptions{}.u0,
         "The links of the asqtad action, without staggered signs.");
  define(module, "hisq_links", &hisq_links, "links"_a,
         "naik_epsilon"_a = HisqOptions{}.naik_epsilon,
         "The links of the HISQ action, without staggered signs.");
  define(module, "project_to_u3", &project_to_u3, "links"_a,
         "Replaces each link V by V (V^+ V)^(-1/2).");
}

}  // namespace

void bind_gauge(nb::module_& module) {
  bind_gauge_field(module);
  bind_gauge_fixing(module);
  bind_fat_links(module);
}

}  // namespace quarkline::python
