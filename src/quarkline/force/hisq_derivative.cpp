#include "quarkline/force/hisq_derivative.hpp"

#include <algorithm>

#include "quarkline/force/hisq_kernels.hpp"
#include "quarkline/force/motion_kernels.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// Adds the derivative by U, given the derivative G by Fat[U]. As S_nu is its own adjoint, that by
/// the innermost link is the same smearing with G at its core. Each side of a staple then sits
/// between a level of that smearing and one of the smearing of U.
void undo_fattening(Field& derivative, const Field& u, const Field& g, const Fattening& c) {
  const NestedStaples of_g(u.lattice(), 1);
  const NestedStaples of_u(u.lattice(), 1);
  const Field core = Field::uninitialised(u.lattice(), u.shape().with_columns(1));
  for (int mu = 0; mu < dimensions; ++mu) {
    of_g.compute(u, g, c, mu);
    of_g.finish(core, u, g, c, mu);
    Field column = derivative.slice(mu);
    axpby(1, core, 1, column);

    // The shorter staples are all in the levels of G.
    of_u.compute(u, u, {.c7 = c.c7, .lepage = c.lepage}, mu);
    const auto level = [](const Field& field, int n) { return field.slice(n % 3).view(); };
    AddSideDerivative sides{{}, u.view(), derivative.view(), mu};
    for (int n = 0; n < 3; ++n) {
      sides.terms.at(n) = {{{{g.slice(mu).view(), level(of_u.middle, n)}, 1},
                            {{level(of_g.inner, n + 1), level(of_u.inner, n + 2)}, c.c7},
                            {{level(of_g.inner, n + 2), level(of_u.inner, n + 1)}, c.c7},
                            {{level(of_g.middle, n), u.slice(mu).view()}, 1}}};
    }
    launch(of_u.inner, sides);
  }
}

}  // namespace

HisqDerivative::HisqDerivative(const Lattice& lattice)
    : border_(lattice),
      waiting_(Field::uninitialised(
          lattice, {.kind = FieldKind::colour_vector, .columns = AddOuterProducts::max_vectors})),
      by_fat_(border_.grown(), GaugeField::links),
      by_three_hops_(border_.grown(), GaugeField::links),
      by_one_hop_(border_.grown(), GaugeField::links) {}

Field HisqDerivative::add(const HopWeights& weights) {
  if (std::ssize(weights_) == waiting_.columns()) add_waiting_terms();
  weights_.push_back(weights);
  return waiting_.slice(static_cast<int>(weights_.size()) - 1);
}

void HisqDerivative::add_waiting_terms() {
  if (weights_.empty()) return;
  const Field vectors = border_.extend(waiting_.slice(0, static_cast<int>(weights_.size())));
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
  border_.refresh(by_fat_);
  border_.refresh(by_three_hops_);
  const Field w = border_.extend(stages.projected);
  Field by_w = by_one_hop_.copy();
  launch(by_w, AddNaikDerivative{{}, w.view(), by_three_hops_.view(), by_w.view()});
  undo_fattening(by_w, w, by_fat_, stages.second_level);

  Field by_v = std::move(by_w);
  const Field v = border_.extend(stages.unprojected);
  launch(by_v, UndoProjection{{}, v.view(), w.view(), by_v.view(), filter});
  border_.refresh(by_v);

  const Field u = border_.extend(stages.thin);
  Field by_u(border_.grown(), GaugeField::links);
  undo_fattening(by_u, u, by_v, stages.first_level);
  launch(by_u, ProjectToAlgebra{{}, by_u.view(), u.view(), by_u.view()});
  return border_.crop(by_u);
}

}  // namespace quarkline
