#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/measure/correlators.hpp"
#include "quarkline/measure/momenta.hpp"

// A meson is bbar G a, for the propagators of a quark a and of an antiquark's flavour b.

namespace quarkline {

/// C(t): the squared moduli of a propagator, summed over each time slice and all columns.
std::vector<double> pion(const Field& propagator);

/// For domain walls, the pion of the midpoint over that of the physical quark, on each time slice.
/// Its plateau is the residual mass.
std::vector<double> residual_mass(const Field& midpoint, const Field& quark,
                                  Caller caller = Caller::current());

/// One channel, with the same G at the source and the sink. For staggered quarks, G is the taste
/// as well as the spin.
Correlator meson(const Field& a, const Field& b, const SpinMatrix& gamma,
                 const Momentum& momentum = {}, const Coordinates& origin = {},
                 Caller caller = Caller::current());

/// -tr[sink a(x) bar(source) g_5 b(x)^+ g_5], indexed [sink][source][momentum][t].
CorrelatorArray mesons(const Field& a, const Field& b, const Projection& projection = {},
                       const std::vector<SpinMatrix>& sinks = all_gammas(),
                       const std::vector<SpinMatrix>& sources = all_gammas(),
                       Caller caller = Caller::current());

/// tr[a(x) b(x)^+] with the sign of each local channel, indexed [G][momentum][t].
CorrelatorArray staggered_mesons(const Field& a, const Field& b, const Projection& projection = {},
                                 const std::vector<SpinMatrix>& gammas = all_gammas(),
                                 Caller caller = Caller::current());

}  // namespace quarkline
