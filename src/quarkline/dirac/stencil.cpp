#include "quarkline/dirac/stencil.hpp"

#include <algorithm>

#include "quarkline/core/knob.hpp"
#include "quarkline/dirac/staggered_hop.hpp"
#include "quarkline/dirac/wilson_hop.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

FieldView view_or_null(const Field* field) {
  return field != nullptr ? field->view() : FieldView{};
}

double unit_or_one(const PackedClover* clover) { return clover != nullptr ? clover->unit : 1; }

/// The tile that costs least, where decoding the links counts as one more column.
template <int... Tiles>
int best_tile(int columns, std::integer_sequence<int, Tiles...> /*tiles*/) {
  const auto cost = [&](int tile) { return (columns + tile - 1) / tile * (tile + 1); };
  return std::ranges::min({1, Tiles...}, {}, cost);
}

}  // namespace

Stencil::Stencil(Lattice lattice, DiracData action)
    : lattice_(std::move(lattice)), action_(std::move(action)) {}

void Stencil::apply(Field& out, const Field& in, Dagger dagger, const HopTerms& terms,
                    Overlap overlap) {
  const Precision precision = in.precision();
  const double dagger_sign = dagger == Dagger::yes ? -1 : 1;
  if (action_.staggered()) {
    StaggeredHop family{.fat = action_.links.view(precision)};
    if (action_.naik) {
      family.naik = action_.naik->view(precision);
      family.naik_to_fat = action_.naik->unit() / action_.links.unit();
    }
    HopTerms anti_hermitian = terms;
    anti_hermitian.hop *= dagger_sign;
    return run(family, out, in, anti_hermitian, overlap);
  }
  const auto view = [&](const PackedClover* clover) {
    return clover != nullptr ? clover->view(precision) : CloverView{};
  };
  run(WilsonHop{action_.links.view(precision), -dagger_sign, view(terms.clover_on_hop),
                view(terms.clover_on_x)},
      out, in, terms, overlap);
}

template <class Family>
void Stencil::run(const Family& family, Field& out, const Field& in, const HopTerms& terms,
                  Overlap overlap) {
  Hop<Family> hop{.codecs = {in.precision(), action_.format},
                  .tile = knob("TILE", best_tile(in.columns(), typename Family::Tiles{})),
                  .columns = in.columns(),
                  .family = family,
                  .out = out.view(),
                  .in = in.view(),
                  .x = view_or_null(terms.x),
                  .with = view_or_null(overlap.with),
                  .hop_scale = terms.hop * action_.links.unit() * unit_or_one(terms.clover_on_hop),
                  .x_scale = terms.x_scale * unit_or_one(terms.clover_on_x)};
  const Traversal& order = traversal_for(in);
  const SiteList interior = order.interior(out.sites());
  if (!lattice_.geometry().has_halos()) return launch({out, interior}, hop, overlap.result);

  plan_for(in, Family::face_size)
      .run(
          [&](const HaloView& outgoing) {
            launch({in, order.boundary(in.sites())},
                   PackFaces<Family>{in.precision(), family, in.view(), outgoing});
          },
          [&] { launch({out, interior, Part::first}, hop, overlap.result); },
          [&](const HaloView& incoming) {
            hop.halo = incoming;
            launch({out, order.boundary(out.sites()), Part::last}, hop, overlap.result);
          });
}

const Traversal& Stencil::traversal_for(const Field& in) {
  const int bytes = 2 * components(action_.kind) * bytes_per_real(in.precision()) * in.columns();
  const Sweep sweep = choose_sweep(lattice_, action_.depth(), bytes, in.columns());
  return traversals_.try_emplace(sweep, lattice_, action_.depth(), sweep).first->second;
}

HaloPlan& Stencil::plan_for(const Field& in, int face_size) {
  const HaloShape shape{action_.depth(), 2 * face_size * bytes_per_real(in.precision()),
                        in.columns()};
  std::optional<HaloPlan>& plan = plans_(in.precision());
  if (!plan || plan->shape() != shape) plan.emplace(lattice_, shape);
  return *plan;
}

}  // namespace quarkline
