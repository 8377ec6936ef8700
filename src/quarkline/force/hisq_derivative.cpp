#include "quarkline/force/hisq_derivative.hpp"

#include <algorithm>

#include "quarkline/force/hisq_kernels.hpp"
#include "quarkline/force/momenta.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// Adds Z of U, given the derivative G by Fat[U]. As S_nu is its own adjoint, that by
/// the innermost link is the same smearing with G at its core. Each side of a staple then sits
/// between a level of that smearing and one of the smearing of U.
void undo_fattening(Field& z, const Field& u, const Field& g, const Fattening& c) {
  const NestedStaples of_g(u.lattice(), 1);
  const NestedStaples of_u(u.lattice(), 1);
  const Field core = Field::uninitialised(u.lattice(), u.shape().with_columns(1));
  const Field z_far(u.lattice(), u.shape());
  for (int mu = 0; mu < dimensions; ++mu) {
    of_g.compute(u, g, c, mu);
    of_g.finish(core, u, g, c, mu);
    launch(core, AddLinkDerivative{{}, u.slice(mu).view(), core.view(), z.slice(mu).view()});

    // The shorter staples are all in the levels of G.
    of_u.compute(u, u, {.c7 = c.c7, .lepage = c.lepage}, mu);
    const auto level = [](const Field& field, int n) { return field.slice(n % 3).view(); };
    AddSideDerivative sides{{}, u.view(), z.view(), z_far.view(), mu};
    for (int n = 0; n < 3; ++n) {
      sides.terms.at(n) = {{{{g.slice(mu).view(), level(of_u.middle, n)}, 1},
                            {{level(of_g.inner, n + 1), level(of_u.inner, n + 2)}, c.c7},
                            {{level(of_g.inner, n + 2), level(of_u.inner, n + 1)}, c.c7},
                            {{level(of_g.middle, n), u.slice(mu).view()}, 1}}};
    }
    launch(of_u.inner, sides);
  }
  axpby(1, z_far, 1, z);
}

}  // namespace

HisqDerivative::HisqDerivative(Border& border, const Lattice& lattice)
    : border_(&border),
      waiting_(Field::uninitialised(
          lattice, {.kind = FieldKind::colour_vector, .columns = AddOuterProducts::max_vectors})),
      by_fat_(border.grown(), GaugeField::links),
      by_three_hops_(border.grown(), GaugeField::links),
      by_one_hop_(border.grown(), GaugeField::links) {}

Field HisqDerivative::add(const HopWeights& weights) {
  if (waiting_count() == waiting_.columns()) add_waiting_terms();
  weights_.push_back(weights);
  return waiting_.slice(waiting_count() - 1);
}

void HisqDerivative::add_normal(std::span<const Pole> poles, const Dirac& dirac,
                                double naik_epsilon) {
  const Fattening own = hisq_second_level(naik_epsilon);
  int unhopped = 0;
  for (const Pole& pole : poles) {
    // The change is 2 weight Re (D x)^+ dD x.
    const double w = -2 * pole.weight;
    Field even = add({w, w * own.naik, w * (own.c1 - hisq_second_level(0).c1)}).on(Sites::even);
    assign(even, pole.x);
    ++unhopped;
    if (waiting_count() < waiting_.columns() && &pole != &poles.back()) continue;
    const Field batch = waiting_.slice(waiting_count() - unhopped, unhopped);
    Field odd = batch.on(Sites::odd);
    dirac.hop(odd, batch.on(Sites::even));
    unhopped = 0;
  }
}

void HisqDerivative::add_waiting_terms() {
  if (weights_.empty()) return;
  const Field vectors = border_->extend(waiting_.slice(0, waiting_count()));
  const auto add_to = [&](const Field& derivative, double HopWeights::* weight) {
    AddOuterProducts kernel{
        {}, vectors.view(), derivative.view(), weight == &HopWeights::three_hops, vectors.columns(),
        {}};
    std::ranges::transform(weights_, kernel.weights.begin(), weight);
    if (kernel.weights != decltype(kernel.weights){}) launch(derivative, kernel);
  };
  add_to(by_fat_, &HopWeights::fat);
  add_to(by_three_hops_, &HopWeights::three_hops);
  add_to(by_one_hop_, &HopWeights::one_hop);
  weights_.clear();
}

Field HisqDerivative::force(const HisqStages& stages, double filter) {
  add_waiting_terms();
  border_->refresh(by_fat_);
  border_->refresh(by_three_hops_);
  const Field& w = stages.projected;
  Field z = Field::uninitialised(w.lattice(), w.shape());
  launch(z, NaikDerivative{{}, w.view(), by_three_hops_.view(), by_one_hop_.view(), z.view()});
  undo_fattening(z, w, by_fat_, stages.second_level);

  Field by_v = std::move(z);
  launch(by_v, UndoProjection{{}, stages.unprojected.view(), w.view(), by_v.view(), filter});
  border_->refresh(by_v);

  z = Field(w.lattice(), w.shape());
  undo_fattening(z, stages.thin, by_v, stages.first_level);
  return force_from(border_->crop(z));
}

}  // namespace quarkline
