#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/measure/correlators.hpp"
#include "quarkline/measure/momenta.hpp"

// A three-point function takes a sequential source, a solve for it with the quark that runs from
// the current to the sink, and three_point(). For a smeared sink, smear the propagators that go
// into the source, and then the source itself. With a twisted mass, that solve takes the opposite
// twist: see gamma5_partner().

namespace quarkline {

/// Where a hadron is destroyed.
struct Sink {
  int time = 0;  ///< A slice of the lattice, not a distance from the source.
  Momentum momentum{};
  Coordinates origin{};  ///< The site of the source, as in a Projection.
};

/// For a current on the quark a of the meson bbar G a, with b as the spectator.
Field meson_sequential_source(const Field& spectator, const SpinMatrix& sink_gamma,
                              const SpinMatrix& source_gamma, const Sink& sink,
                              Caller caller = Caller::current());

enum class Flavour : std::uint8_t { up, down };

/// For a current on both up quarks of the proton, or on its down quark.
Field nucleon_sequential_source(const Field& up, const Field& down, Flavour current,
                                const SpinMatrix& projector, const Sink& sink,
                                Caller caller = Caller::current());

/// The connected function of each local current G, indexed [G][q][t]. `quark` runs from the source
/// to the current, which is summed with exp(+i q (y - origin)) and so adds the momentum q.
CorrelatorArray three_point(const Field& sequential, const Field& quark,
                            const Projection& transfer = {},
                            const std::vector<SpinMatrix>& currents = all_gammas(),
                            Caller caller = Caller::current());

}  // namespace quarkline
