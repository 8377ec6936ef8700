#include "bindings/define.hpp"
#include "bindings/small_arrays.hpp"

namespace quarkline::python {
namespace {

void bind_plain_sources(nb::module_& module) {
  define(module, "point_source", &point_source, "dirac"_a, "site"_a = Coordinates{},
         "A unit vector at one global site for each colour, or each spin and colour.");
  define(module, "wall_source", &wall_source, "dirac"_a, "time"_a = 0,
         "The same unit vectors at every site of a time slice.");
  define(module, "corner_wall_source", &corner_wall_source, "dirac"_a, "corner"_a = Coordinates{},
         "A wall on the sites whose x, y and z differ from the corner's by even numbers.");
  define(module, "momentum_source", &momentum_source, "dirac"_a, "momentum"_a,
         "origin"_a = Coordinates{}, "A wall on the origin's slice, times exp(i p (x - origin)).");
}

void bind_noise_source(nb::module_& module) {
  options_class<Dilution>(module, "Dilution",
                          "How noise is cut up: spins and colours into columns, and time slices\n"
                          "(by t mod time) and parities into parts to ask for in turn.",
                          member("time", &Dilution::time), member("spin", &Dilution::spin),
                          member("colour", &Dilution::colour),
                          member("even_odd", &Dilution::even_odd))
      .def_prop_ro("parts", &Dilution::parts);
  using O = NoiseOptions;
  define(
      module, "noise_source",
      [](const Dirac& dirac, int part, const O& options) {
        return noise_source(dirac, options, part);
      },
      keywords<O>(member("noise", &O::noise), member("seed", &O::seed), member("hit", &O::hit),
                  member("time_slice", &O::time_slice), member("dilution", &O::dilution)),
      "dirac"_a, "part"_a = 0,
      "One part of a noise vector, which depends on the seed, the hit and the global site alone.");
}

void bind_quark_smearing(nb::module_& module) {
  using O = GaussianSmearing;
  const auto smearing = keywords<O>(required("width", &O::width), member("steps", &O::steps),
                                    member("boundary", &O::boundary));
  define(module, "gaussian_smear", &gaussian_smear, smearing, "links"_a, "fermion"_a,
         "Smears a source or a sink in space, so that a point becomes about exp(-r^2 / width^2).");
  define(
      module, "smearing_steps",
      [](FieldKind kind, const O& options) { return smearing_steps(options, kind); }, smearing,
      "kind"_a, "The number of steps that gaussian_smear takes for fermions of some kind.");
}

void bind_sequential_sources(nb::module_& module) {
  const auto sink =
      keywords<Sink>(required("time", &Sink::time), member("momentum", &Sink::momentum),
                     member("origin", &Sink::origin));
  define(module, "meson_sequential_source", &meson_sequential_source, sink, "spectator"_a,
         "sink_gamma"_a, "source_gamma"_a,
         "For a current on the quark a of the meson bbar G a, with b as the spectator.\n\n"
         "time is the sink's slice of the lattice, and origin the site of the source.");
  define(module, "nucleon_sequential_source", &nucleon_sequential_source, sink, "up"_a, "down"_a,
         "current"_a, "projector"_a,
         "For a current on both up quarks of the proton, or on its down quark.\n\n"
         "time is the sink's slice of the lattice, and origin the site of the source.");
}

}  // namespace

void bind_sources(nb::module_& module) {
  bind_plain_sources(module);
  bind_noise_source(module);
  bind_quark_smearing(module);
  bind_sequential_sources(module);
}

}  // namespace quarkline::python
