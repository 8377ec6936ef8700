#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/measure/correlators.hpp"
#include "quarkline/measure/momenta.hpp"

// On a staggered fermion, G is one of all_gammas() up to a factor, and stands for the local
// operator with G in both spin and taste: a sign that depends on x - origin.

namespace quarkline {

/// left(x)^+ G right(x), summed over the columns, indexed [G][momentum][t].
CorrelatorArray bilinears(const Field& left, const Field& right, const Projection& projection = {},
                          const std::vector<SpinMatrix>& gammas = all_gammas(),
                          Caller caller = Caller::current());

/// An estimate of tr[G S(x, x)] from S times some noise, indexed [G][momentum][t]. Add the results
/// for the parts of a dilution, and average those for several hits.
inline CorrelatorArray stochastic_traces(const Field& noise, const Field& solution,
                                         const Projection& projection = {},
                                         const std::vector<SpinMatrix>& gammas = all_gammas(),
                                         Caller caller = Caller::current()) {
  return bilinears(noise, solution, projection, gammas, caller);
}

/// sink S source, where `source` acts on the spin of the columns.
Field multiply_spin(const SpinMatrix& sink, const Field& quark,
                    const SpinMatrix& source = spin_identity, Caller caller = Caller::current());

/// The directions mu whose g_mu anticommutes with G. The staggered sign of G is the product of
/// (-1)^(x_mu - origin_mu) over them.
Directions staggered_signs(const SpinMatrix& gamma);

}  // namespace quarkline
