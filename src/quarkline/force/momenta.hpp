#pragma once

#include "quarkline/gauge/gauge_field.hpp"

// Momenta and forces are fields of the shape GaugeField::links, which hold traceless anti-Hermitian
// matrices. The equations of motion are dU/dt = P U and dP/dt = force.

namespace quarkline {

/// With the weight exp(-kinetic_energy). They depend on the seed and the global site alone.
Field gaussian_momenta(const Lattice& lattice, std::uint64_t seed);

/// The sum of tr P^+ P / 2.
double kinetic_energy(const Field& momenta, Caller caller = Caller::current());

/// U -> exp(time P) U
void move_links(GaugeField& links, const Field& momenta, double time,
                Caller caller = Caller::current());

/// The force of an action that dU = T U changes by the sum of Re tr T Z: the traceless
/// anti-Hermitian part of Z.
Field force_from(const Field& z, Caller caller = Caller::current());

}  // namespace quarkline
