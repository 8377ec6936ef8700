#include "bindings/define.hpp"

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
  using O = HeatbathOptions;
  define(module, "heatbath", &heatbath,
         keywords<O>(member("beta", &O::beta), member("sweeps", &O::sweeps),
                     member("overrelaxations", &O::overrelaxations), member("seed", &O::seed),
                     member("first_sweep", &O::first_sweep)),
         "links"_a,
         "Updates the links in place under the Wilson gauge action.\n\n"
         "To continue a chain, pass the sweeps already made with this seed as first_sweep.");
  define(module, "reunitarise", &reunitarise, "links"_a, "MILC's projection to SU(3), in place.");
  define(module, "distance_from_su3", &distance_from_su3, "links"_a,
         "The largest entry of U U^+ - 1 or det U - 1.");
}

void bind_observables(nb::module_& module) {
  record<Plaquette>(module, "Plaquette", "Means of Re tr P / 3.",
                    member("spatial", &Plaquette::spatial),
                    member("temporal", &Plaquette::temporal), member("mean", &Plaquette::mean));
  define(module, "plaquette", &plaquette, "links"_a, "The mean plaquette.");
  define(module, "link_trace", &link_trace, "links"_a, "The mean of Re tr U / 3.");
  define(module, "field_strength", &field_strength, "links"_a,
         "The clover (Q - Q^+) / 8, trace kept, in the planes xy, xz, yz, xt, yt, zt.");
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
  bind_observables(module);
  bind_fat_links(module);
}

}  // namespace quarkline::python
