#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/measure/correlators.hpp"
#include "quarkline/measure/momenta.hpp"

// Propagators have 12 spinor columns. Arrays are indexed [sink spin][source spin][momentum][t], and
// spin_trace() projects them.

namespace quarkline {

/// The baryon eps (u^T G d) u, with one G at the sink and one at the source.
CorrelatorArray baryon_matrix(const Field& up, const Field& down, const SpinMatrix& sink,
                              const SpinMatrix& source, const Projection& projection = {},
                              Caller caller = Caller::current());

/// The proton, which has G = C g_5.
CorrelatorArray nucleon_matrix(const Field& up, const Field& down,
                               const Projection& projection = {},
                               Caller caller = Caller::current());

/// eps (s^T C g_i s) s, projected onto spin 3/2 at rest and summed over i.
CorrelatorArray omega_matrix(const Field& strange, const Projection& projection = {},
                             Caller caller = Caller::current());

/// Their traces with (1 + g_t) / 2.
Correlator nucleon(const Field& up, const Field& down, const Momentum& momentum = {},
                   const Coordinates& origin = {}, Caller caller = Caller::current());
Correlator omega(const Field& strange, const Momentum& momentum = {},
                 const Coordinates& origin = {}, Caller caller = Caller::current());

}  // namespace quarkline
