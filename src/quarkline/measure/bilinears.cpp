#include "quarkline/measure/bilinears.hpp"

#include "quarkline/lattice/launch.hpp"
#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/channels.hpp"
#include "quarkline/measure/contraction_kernels.hpp"
#include "quarkline/measure/pair_contraction.hpp"

namespace quarkline {
namespace {

TermTable equal_columns(const Field& field) {
  TermTable terms(1);
  for (int column = 0; column < field.columns(); ++column) terms.add(0, {column, column}, 1);
  return terms;
}

/// A sign that alternates along a spatial axis is a momentum of pi.
CorrelatorArray staggered_bilinears(const Field& left, const Field& right,
                                    const Projection& projection,
                                    const std::vector<SpinMatrix>& gammas) {
  const Coordinates& extents = left.lattice().extents();
  Projection shifted{{}, projection.origin};
  std::vector<bool> alternates_in_time;
  for (const SpinMatrix& gamma : gammas) {
    const Directions signs = staggered_signs(gamma);
    for (Momentum n : projection.momenta) {
      for (int mu = 0; mu < time_direction; ++mu)
        n[mu] = n[mu] % extents[mu] + (signs[mu] ? extents[mu] / 2 : 0);
      shifted.momenta.push_back(n);
      alternates_in_time.push_back(signs[time_direction]);
    }
  }
  CorrelatorArray result = contract_pair(left, right, equal_columns(left), shifted);
  const int times = extents[time_direction];
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    if (alternates_in_time[i / times] && (i + projection.origin[time_direction]) % 2 == 1)
      result.values[i] *= -1;
  }
  result.shape = {static_cast<int>(gammas.size()), static_cast<int>(projection.momenta.size()),
                  times};
  return result;
}

}  // namespace

CorrelatorArray bilinears(const Field& left, const Field& right, const Projection& projection,
                          const std::vector<SpinMatrix>& gammas, Caller caller) {
  require_fermion(left, caller);
  require_alike(left, right, caller);
  if (gammas.empty()) throw InputError(located("the list of gamma matrices is empty", caller));
  if (is_staggered(left)) return staggered_bilinears(left, right, projection, gammas);
  const CorrelatorArray open = contract_pair(left, right, equal_columns(left), projection);
  CorrelatorArray result({static_cast<int>(gammas.size()), open.shape[1], open.shape[2]});
  for (std::size_t g = 0; g < gammas.size(); ++g)
    add_channels(result, g, gammas[g].entries, open, 0);
  return result;
}

Field multiply_spin(const SpinMatrix& sink, const Field& quark, const SpinMatrix& source,
                    Caller caller) {
  require_fermion(quark, caller);
  if (source != spin_identity || is_staggered(quark)) require_source_spins(quark, caller);
  const int per_spin = source == spin_identity ? quark.columns() : quark.columns() / 4;
  TermTable terms(quark.columns());
  for (int column = 0; column < quark.columns(); ++column) {
    for (int s = 0; s < 4; ++s)
      terms.add(column, {s * per_spin + column % per_spin}, source(s, column / per_spin));
  }
  Field product = Field::uninitialised(quark.lattice(), quark.shape());
  launch(product, MixSpins{.out = product.view(),
                           .in = quark.view(),
                           .matrix = entries_of(sink),
                           .terms = terms.upload(quark.context())});
  return product;
}

Directions staggered_signs(const SpinMatrix& gamma) {
  Directions signs{};
  for (int mu = 0; const SpinMatrix& axis : {gamma_x, gamma_y, gamma_z, gamma_t}) {
    const bool commutes = axis * gamma == gamma * axis;
    if (commutes == (axis * gamma == -(gamma * axis)))
      throw InputError("a local staggered operator is one of the 16 gamma matrices, not a sum");
    signs.at(mu++) = !commutes;
  }
  return signs;
}

}  // namespace quarkline
