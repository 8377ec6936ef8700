#include "quarkline/measure/mesons.hpp"

#include <ranges>

#include "quarkline/lattice/time_slices.hpp"
#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/bilinears.hpp"
#include "quarkline/measure/channels.hpp"
#include "quarkline/measure/pair_contraction.hpp"

namespace quarkline {
namespace {

/// So many share one pass over the propagators, and need under half the memory of one.
constexpr int sources_per_pass = 4;

/// The terms of a M b^+ for each M. Those of one colour use the same few columns.
TermTable meson_terms(std::span<const SpinMatrix> between, int colours) {
  TermTable terms(static_cast<int>(between.size()));
  for (int list = 0; list < terms.columns(); ++list) {
    for (int c = 0; c < colours; ++c)
      for (int of_b = 0; of_b < 4; ++of_b)
        for (int of_a = 0; of_a < 4; ++of_a)
          terms.add(list, {of_b * colours + c, of_a * colours + c}, between[list](of_a, of_b));
  }
  return terms;
}

/// The mesons with each M between the propagators at the source, indexed [sink][M][p][t].
CorrelatorArray mesons_with(const Field& a, const Field& b, const Projection& projection,
                            const std::vector<SpinMatrix>& sinks,
                            std::span<const SpinMatrix> between) {
  const int count = static_cast<int>(between.size());
  const std::vector<SpinMatrix> turned = after_gamma5(sinks);
  CorrelatorArray result({static_cast<int>(sinks.size()), count,
                          static_cast<int>(projection.momenta.size()),
                          a.lattice().extents()[time_direction]});
  for (int first = 0; first < count; first += sources_per_pass) {
    const auto some = between.subspan(first, std::min(sources_per_pass, count - first));
    const CorrelatorArray open =
        contract_pair(b, a, meson_terms(some, a.columns() / 4), projection);
    for (std::size_t sink = 0; sink < sinks.size(); ++sink)
      for (std::size_t i = 0; i < some.size(); ++i)
        add_channels(result, sink * count + first + i, (-turned[sink]).entries, open, 16 * i);
  }
  return result;
}

}  // namespace

std::vector<double> pion(const Field& propagator) {
  std::vector<double> correlator(propagator.lattice().extents()[time_direction]);
  for (std::size_t i = 0; const double norm : norm2_by_time_slice(propagator)) {
    correlator[i++ % correlator.size()] += norm;
  }
  return correlator;
}

std::vector<double> residual_mass(const Field& midpoint, const Field& quark, Caller caller) {
  require_alike(midpoint, quark, caller);
  std::vector<double> ratio = pion(midpoint);
  for (const auto [t, physical] : std::views::enumerate(pion(quark)))
    ratio[t] *= physical == 0 ? 0 : 1 / physical;
  return ratio;
}

Correlator meson(const Field& a, const Field& b, const SpinMatrix& gamma, const Momentum& momentum,
                 const Coordinates& origin, Caller caller) {
  const Projection projection{{momentum}, origin};
  if (is_staggered(a)) return staggered_mesons(a, b, projection, {gamma}, caller).values;
  // The pion alone has no spin matrix at the source, so noise without spin dilution will do.
  if (gamma == gamma5) return bilinears(b, a, projection, {spin_identity}, caller).values;
  return mesons(a, b, projection, {gamma}, {gamma}, caller).values;
}

CorrelatorArray mesons(const Field& a, const Field& b, const Projection& projection,
                       const std::vector<SpinMatrix>& sinks, const std::vector<SpinMatrix>& sources,
                       Caller caller) {
  require_source_spins(a, caller);
  require_alike(a, b, caller);
  if (sinks.empty() || sources.empty())
    throw InputError(located("the list of gamma matrices is empty", caller));
  std::vector<SpinMatrix> between = sources;
  for (SpinMatrix& matrix : between) matrix = bar(matrix) * gamma5;
  if (sources.size() <= 2 * sources_per_pass) return mesons_with(a, b, projection, sinks, between);

  // Open spins at the source take as many terms as four gamma matrices, but sums for all 16.
  std::array<SpinMatrix, 16> units{};
  for (std::size_t i = 0; i < units.size(); ++i) units.at(i).entries.at(i) = 1;
  const CorrelatorArray open = mesons_with(a, b, projection, sinks, units);
  CorrelatorArray result(
      {open.shape[0], static_cast<int>(sources.size()), open.shape[2], open.shape[3]});
  for (std::size_t sink = 0; sink < sinks.size(); ++sink)
    for (std::size_t i = 0; i < sources.size(); ++i)
      add_channels(result, sink * sources.size() + i, between[i].entries, open, 16 * sink);
  return result;
}

CorrelatorArray staggered_mesons(const Field& a, const Field& b, const Projection& projection,
                                 const std::vector<SpinMatrix>& gammas, Caller caller) {
  if (!is_staggered(a))
    throw InputError(located("this needs a staggered fermion, not " + a.description(), caller));
  return bilinears(b, a, projection, after_gamma5(gammas), caller);
}

}  // namespace quarkline
