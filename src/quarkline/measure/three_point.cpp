#include "quarkline/measure/three_point.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/baryon_kernels.hpp"
#include "quarkline/measure/baryon_terms.hpp"
#include "quarkline/measure/bilinears.hpp"
#include "quarkline/measure/pair_contraction.hpp"
#include "quarkline/measure/profile.hpp"

// A two-point function is linear in each quark line: the sum over x of tr[K(x)^+ S(x)]. A current
// turns S into S' G S, and S'^+ = g_5 S' g_5, so the sequential source is g_5 K.

namespace quarkline {
namespace {

Profile sink_profile(const Lattice& lattice, const Sink& sink) {
  require_time_slice(lattice.extents(), sink.time);
  require_site(lattice.extents(), sink.origin);
  return Profile(lattice).only_at(time_direction, sink.time).with_wave(sink.momentum, sink.origin);
}

TermTable open_terms(const SpinMatrix& gamma, Flavour current) {
  TermTable terms(12);
  const auto add = [&](int spin, int first, int second, int third, std::complex<double> weight) {
    if (current == Flavour::down) return terms.add(second, {first, third, spin, 1}, -weight);
    terms.add(first, {second, third, spin, 1}, weight);
    terms.add(third, {second, first, spin, 0}, weight);
  };
  for_each_diquark_term(gamma, [&](int u, int d, int colour, std::complex<double> weight) {
    for (int spin = 0; spin < 4; ++spin) {
      add(spin, u, d, 3 * spin + colour, weight);
      add(spin, 3 * spin + colour, d, u, -weight);
    }
  });
  return terms;
}

}  // namespace

Field meson_sequential_source(const Field& spectator, const SpinMatrix& sink_gamma,
                              const SpinMatrix& source_gamma, const Sink& sink, Caller caller) {
  require_fermion(spectator, caller);
  Profile profile = sink_profile(spectator.lattice(), sink);
  const bool staggered = is_staggered(spectator);
  if (staggered && sink_gamma != source_gamma) {
    throw InputError(
        located("a local staggered meson has the same gamma matrix at both ends", caller));
  }
  if (staggered) profile.with_signs(staggered_signs(sink_gamma), sink.origin);
  Field source = staggered ? spectator.copy()
                           : multiply_spin(gamma5 * adjoint(gamma5 * sink_gamma), spectator,
                                           -adjoint(bar(source_gamma) * gamma5), caller);
  profile.multiply(source);
  return source;
}

Field nucleon_sequential_source(const Field& up, const Field& down, Flavour current,
                                const SpinMatrix& projector, const Sink& sink, Caller caller) {
  require_baryon_quarks(up, down, caller);
  const Profile profile = sink_profile(up.lattice(), sink);
  const SpinMatrix scalar = charge_conjugation * gamma5;
  const bool on_up = current == Flavour::up;
  TermTable terms = open_terms(scalar, current);
  Field open = Field::uninitialised(up.lattice(), up.shape());
  launch(open, OpenBaryon{open.view(), (on_up ? down : up).view(), up.view(),
                          entries_of(on_up ? scalar : transpose(scalar)), entries_of(projector),
                          terms.upload(up.context()), sink.time});
  profile.multiply(open);
  return multiply_spin(gamma5, open);
}

CorrelatorArray three_point(const Field& sequential, const Field& quark, const Projection& transfer,
                            const std::vector<SpinMatrix>& currents, Caller caller) {
  Projection reversed = transfer;
  for (Momentum& q : reversed.momenta)
    for (int mu = 0; int& n : q) n = -(n % quark.lattice().extents()[mu++]);
  return bilinears(sequential, quark, reversed, after_gamma5(currents), caller);
}

}  // namespace quarkline
