#include "bindings/define.hpp"

namespace quarkline::python {
namespace {

/// In Python a path is always given by its letters.
template <auto Function>
auto along_letters(const GaugeField& links, std::string_view path) {
  return Function(links, parse_path(path));
}

void bind_loops(nb::module_& module) {
  record<Plaquette>(module, "Plaquette", "Means of Re tr P / 3.",
                    member("spatial", &Plaquette::spatial),
                    member("temporal", &Plaquette::temporal), member("mean", &Plaquette::mean));
  define(module, "plaquette", &plaquette, "links"_a, "The mean plaquette.");
  define(module, "rectangle", &rectangle, "links"_a, "The mean 1x2 loop.");
  define(module, "link_trace", &link_trace, "links"_a, "The mean of Re tr U / 3.");
  define(module, "path_product", &along_letters<path_product>, "links"_a, "path"_a,
         "At each site, the product of the links along a path that starts there.\n\n"
         "The letters x, y, z, t step forward and their capitals backward.");
  define(module, "wilson_loop", &along_letters<wilson_loop>, "links"_a, "path"_a,
         "The mean of tr W / 3 for a closed path, such as 'xxtXXT'.");
  define(module, "wilson_loop_by_time_slice", &along_letters<wilson_loop_by_time_slice>, "links"_a,
         "path"_a, "The means over each time slice, as the path's start.");
  define(module, "polyakov_loop", &polyakov_loop, "links"_a, "mu"_a = time_direction,
         "The Wilson loop that winds once around the lattice.");
}

void bind_field_strength(nb::module_& module) {
  define(module, "field_strength", &field_strength, "links"_a,
         "The clover (Q - Q^+) / 8, trace kept, in the planes xy, xz, yz, xt, yt, zt.");
  using C = CloverObservables;
  record<C>(module, "CloverObservables", "The energy density and charge of the field strength.",
            member("energy", &C::energy), member("energy_spatial", &C::energy_spatial),
            member("energy_temporal", &C::energy_temporal),
            member("topological_charge", &C::topological_charge),
            member("energy_by_time_slice", &C::energy_by_time_slice),
            member("charge_by_time_slice", &C::charge_by_time_slice));
  define(module, "clover_observables", &clover_observables, "links"_a, "trace"_a = Trace::removed,
         "The energy density and topological charge, with or without the trace of F.");
}

}  // namespace

void bind_observables(nb::module_& module) {
  bind_loops(module);
  bind_field_strength(module);
}

}  // namespace quarkline::python
