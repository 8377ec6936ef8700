#include "bindings/define.hpp"
#include "bindings/small_arrays.hpp"

namespace quarkline::python {
namespace {

using Gammas = std::vector<SpinMatrix>;

auto projection_keywords() {
  return keywords<Projection>(member("momenta", &Projection::momenta),
                              member("origin", &Projection::origin));
}

auto all_by_default(const char* name) { return nb::arg(name).sig("all_gammas()") = all_gammas(); }

void bind_spin(nb::module_& module) {
  for (const auto& [name, matrix] : {std::pair{"spin_identity", spin_identity},
                                     {"gamma_x", gamma_x},
                                     {"gamma_y", gamma_y},
                                     {"gamma_z", gamma_z},
                                     {"gamma_t", gamma_t},
                                     {"gamma5", gamma5},
                                     {"charge_conjugation", charge_conjugation},
                                     {"positive_parity", positive_parity},
                                     {"negative_parity", negative_parity}}) {
    module.attr(name) = matrix;
    module.attr(name).attr("flags").attr("writeable") = false;
  }
  module.def("all_gammas", &all_gammas,
             "Entry n is g_x^n0 g_y^n1 g_z^n2 g_t^n3 for n = n0 + 2 n1 + 4 n2 + 8 n3.");
  module.def("gamma_named", &gamma_named, "name"_a,
             "'1', or a product of gx, gy, gz, gt and g5, such as 'gtg5'.");
  module.def("bar", &bar, "a"_a, "g_t a^+ g_t");
  module.def("staggered_signs", &staggered_signs, "gamma"_a,
             "The directions mu whose g_mu anticommutes with the matrix.");
  define(module, "multiply_spin", &multiply_spin, "sink"_a, "quark"_a,
         "source"_a.sig("spin_identity") = spin_identity,
         "sink S source, where source acts on the spin of the columns.");
  module.def("spin_trace", &spin_trace, "projector"_a, "matrix"_a,
             "tr[projector C], for an array C whose first two indices are spins.");
}

/// For a contraction of two fields with each of some gamma matrices.
template <auto Contract>
CorrelatorArray with_each_gamma(const Field& a, const Field& b, const Gammas& gammas,
                                const Projection& projection) {
  return Contract(a, b, projection, gammas, Caller{});
}

void bind_mesons(nb::module_& module) {
  define(module, "pion", &pion, "propagator"_a,
         "C(t): the squared moduli of a propagator, summed over each time slice and all columns.");
  define(module, "residual_mass", &residual_mass, "midpoint"_a, "quark"_a,
         "The pion of the domain walls' midpoint over that of their quark, on each time slice.");
  define(module, "meson", &meson, "a"_a, "b"_a, "gamma"_a, "momentum"_a = Momentum{},
         "origin"_a = Coordinates{}, "C(t) of bbar G a, with the same G at the source and sink.");
  define(
      module, "mesons",
      [](const Field& a, const Field& b, const Gammas& sinks, const Gammas& sources,
         const Projection& projection) {
        return mesons(a, b, projection, sinks, sources, Caller{});
      },
      projection_keywords(), "a"_a, "b"_a, all_by_default("sinks"), all_by_default("sources"),
      "-tr[sink a(x) bar(source) g_5 b(x)^+ g_5], indexed [sink, source, momentum, t].");
  define(module, "staggered_mesons", &with_each_gamma<staggered_mesons>, projection_keywords(),
         "a"_a, "b"_a, all_by_default("gammas"),
         "tr[a(x) b(x)^+] with the sign of each local channel, indexed [G, momentum, t].");
}

void bind_baryons(nb::module_& module) {
  define(module, "nucleon", &nucleon, "up"_a, "down"_a, "momentum"_a = Momentum{},
         "origin"_a = Coordinates{}, "C(t) of the proton, traced with (1 + g_t) / 2.");
  define(module, "omega", &omega, "strange"_a, "momentum"_a = Momentum{},
         "origin"_a = Coordinates{}, "C(t) of the Omega, traced with (1 + g_t) / 2.");
  define(module, "baryon_matrix", &baryon_matrix, projection_keywords(), "up"_a, "down"_a, "sink"_a,
         "source"_a, "The baryon eps (u^T G d) u, indexed [sink spin, source spin, momentum, t].");
  define(module, "nucleon_matrix", &nucleon_matrix, projection_keywords(), "up"_a, "down"_a,
         "The proton, indexed [sink spin, source spin, momentum, t].");
  define(module, "omega_matrix", &omega_matrix, projection_keywords(), "strange"_a,
         "The Omega, with spin 3/2 at rest, indexed [sink spin, source spin, momentum, t].");
}

void bind_bilinears(nb::module_& module) {
  define(module, "bilinears", &with_each_gamma<bilinears>, projection_keywords(), "left"_a,
         "right"_a, all_by_default("gammas"),
         "left(x)^+ G right(x), summed over the columns, indexed [G, momentum, t].");
  define(module, "stochastic_traces", &with_each_gamma<stochastic_traces>, projection_keywords(),
         "noise"_a, "solution"_a, all_by_default("gammas"),
         "An estimate of tr[G S(x, x)] from S times some noise, indexed [G, momentum, t].");
  define(module, "three_point", &with_each_gamma<three_point>, projection_keywords(),
         "sequential"_a, "quark"_a, all_by_default("currents"),
         "The connected function of each local current, which adds the momentum q: [G, q, t].");
}

}  // namespace

void bind_contractions(nb::module_& module) {
  module.def("momenta_up_to", &momenta_up_to, "squared"_a,
             "All momenta n, in units of 2 pi / L, with n^2 up to a bound, sorted by n^2.");
  module.def("from_source_time", &from_source_time, "array"_a, "time"_a, "boundary"_a,
             "Counts t from a source's slice, and multiplies what wraps around by boundary:\n"
             "-1 for a baryon of antiperiodic quarks, and 1 for a meson.");
  bind_spin(module);
  bind_mesons(module);
  bind_baryons(module);
  bind_bilinears(module);
}

}  // namespace quarkline::python
