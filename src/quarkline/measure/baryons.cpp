#include "quarkline/measure/baryons.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/measure/baryon_kernels.hpp"
#include "quarkline/measure/baryon_terms.hpp"
#include "quarkline/measure/channels.hpp"
#include "quarkline/measure/site_values.hpp"
#include "quarkline/measure/term_table.hpp"

namespace quarkline {
namespace {

struct Diquarks {
  SpinMatrix sink;
  SpinMatrix source;
  WickWeights wick;
};

/// Adds `left` times the correlator's spin matrix to `sum`.
void add_baryon(CorrelatorArray& sum, const SpinMatrix& left, const Field& twice, const Field& once,
                const Diquarks& diquarks, const Projection& projection) {
  TermTable terms(3);
  for_each_diquark_term(diquarks.source, [&](int u, int d, int colour, auto weight) {
    terms.add(colour, {u, d}, weight);
  });
  const SiteValues values(twice.lattice(), 3 * 16);
  launch({twice.lattice(), Sites::all, 3},
         ContractBaryon{twice.view(), once.view(), entries_of(diquarks.sink), diquarks.wick,
                        terms.upload(twice.context()), values.data()});
  const CorrelatorArray parts = values.project(projection);
  for (int row = 0; row < 4; ++row)
    for (int part = 0; part < 12; ++part)
      add_channels(sum, 4 * row + part % 4, std::span(left.entries).subspan(4 * row, 4), parts,
                   4 * part);
}

CorrelatorArray zero_matrix(const Field& quark, const Projection& projection) {
  return CorrelatorArray({4, 4, static_cast<int>(projection.momenta.size()),
                          quark.lattice().extents()[time_direction]});
}

}  // namespace

CorrelatorArray baryon_matrix(const Field& up, const Field& down, const SpinMatrix& sink,
                              const SpinMatrix& source, const Projection& projection,
                              Caller caller) {
  require_baryon_quarks(up, down, caller);
  CorrelatorArray result = zero_matrix(up, projection);
  add_baryon(result, spin_identity, up, down, {sink, source}, projection);
  return result;
}

CorrelatorArray nucleon_matrix(const Field& up, const Field& down, const Projection& projection,
                               Caller caller) {
  const SpinMatrix scalar = charge_conjugation * gamma5;
  return baryon_matrix(up, down, scalar, scalar, projection, caller);
}

CorrelatorArray omega_matrix(const Field& strange, const Projection& projection, Caller caller) {
  require_baryon_quarks(strange, strange, caller);
  // C g_i is symmetric, which makes the six contractions of three equal quarks two and four alike.
  constexpr WickWeights equal_quarks{.direct = 2, .exchange = -4};
  CorrelatorArray result = zero_matrix(strange, projection);
  for (const SpinMatrix& i : {gamma_x, gamma_y, gamma_z}) {
    for (const SpinMatrix& j : {gamma_x, gamma_y, gamma_z}) {
      const SpinMatrix three_halves = (i == j ? spin_identity : SpinMatrix{}) - 1.0 / 3 * i * j;
      add_baryon(result, three_halves, strange, strange,
                 {charge_conjugation * j, charge_conjugation * i, equal_quarks}, projection);
    }
  }
  return result;
}

Correlator nucleon(const Field& up, const Field& down, const Momentum& momentum,
                   const Coordinates& origin, Caller caller) {
  return spin_trace(positive_parity, nucleon_matrix(up, down, {{momentum}, origin}, caller)).values;
}

Correlator omega(const Field& strange, const Momentum& momentum, const Coordinates& origin,
                 Caller caller) {
  return spin_trace(positive_parity, omega_matrix(strange, {{momentum}, origin}, caller)).values;
}

}  // namespace quarkline
