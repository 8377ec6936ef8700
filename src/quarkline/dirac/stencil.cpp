#include "quarkline/dirac/stencil.hpp"

#include "quarkline/dirac/staggered_hop.hpp"
#include "quarkline/dirac/wilson_hop.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// A wider pass would need slabs so thin that their surfaces outweigh them. With halos the batch
/// stays whole, so that it needs one message for each direction.
int columns_per_pass(const Field& in) {
  const bool fits = in.columns() * in.layers() <= 16 || in.lattice().geometry().has_halos();
  return fits ? in.columns() : std::max(12 / in.layers(), 1);
}

int numbers_per_pass(const Field& in) {
  return components(in.shape().kind) * columns_per_pass(in) * in.layers();
}

/// What a hop reads and writes for so many complex numbers, links apart.
int fermion_bytes(const Field& in, int numbers) {
  return 4 * bytes_per_real(in.precision()) * numbers;
}

}  // namespace

Stencil::Stencil(const Lattice& lattice, DiracData action)
    : lattice_(lattice), action_(std::move(action)) {}

void Stencil::apply(Field& out, const Field& in, Dagger dagger, const HopTerms& terms,
                    Overlap overlap) {
  const Precision precision = in.precision();
  const bool read_once = in.columns() * in.layers() == 1 && outgrows_cache(in);
  const auto links = [&](const PackedLinks& packed) {
    LinkView view = packed.view(precision);
    view.words.streaming = read_once;
    return view;
  };
  const double dagger_sign = dagger == Dagger::yes ? -1 : 1;
  if (action_.family != HopFamily::wilson) {
    StaggeredHop family{.fat = links(action_.links)};
    if (action_.naik) {
      family.naik = links(*action_.naik);
      family.naik_to_fat = action_.naik->unit() / action_.links.unit();
    }
    HopTerms with_sign = terms;
    if (action_.staggered()) with_sign.hop *= dagger_sign;
    return run(family, out, in, with_sign, overlap);
  }
  const auto view = [&](const PackedClover* clover) {
    CloverView view = clover != nullptr ? clover->view(precision) : CloverView{};
    view.words.streaming = read_once;
    return view;
  };
  WilsonHop family{links(action_.links),
                   -dagger_sign,
                   view(terms.on_hop.clover),
                   view(terms.on_x.clover),
                   terms.on_hop.series(precision),
                   hop_unit(terms) * terms.on_hop.twist,
                   terms.on_x.twist};
  if (const Mixing& mixing = terms.mixing; mixing.matrix != nullptr) {
    family.layers = mixing.matrix->product(precision, dagger, mixing.clover);
    family.layers_on_hop = mixing.on_hop;
  }
  run(family, out, in, terms, overlap);
}

/// The registers of a multiprocessor hold so many layers of 32 sites.
bool Stencil::can_mix(const Field& in) const {
  return lattice_.context().device().backend() == Backend::cuda &&
         action_.format == LinkFormat::compressed &&
         in.layers() <= (in.precision() == Precision::f64 ? 12 : 24);
}

template <class Family>
void Stencil::run(const Family& family, Field& out, const Field& in, const HopTerms& terms,
                  Overlap overlap) {
  const int width = columns_per_pass(in);
  for (int first = 0; first < in.columns(); first += width) {
    const int count = std::min(width, in.columns() - first);
    const auto view = [&](const Field* field) {
      return field != nullptr ? field->slice(first, count).flat().view() : FieldView{};
    };
    Hop<Family> hop{.codecs = {in.precision(), action_.format},
                    .columns = count * in.layers(),
                    .family = family,
                    .out = view(&out),
                    .in = view(&in),
                    .x = view(terms.x),
                    .with = view(overlap.with),
                    .hop_scale = hop_unit(terms) * terms.on_hop.scale,
                    .x_scale = terms.on_x.scale * unit_or_one(terms.on_x.clover),
                    .with_in_norm = terms.with_in_norm,
                    .steps = overlap.steps != nullptr ? overlap.steps + first : nullptr};
    hop.out.streaming = outgrows_cache(in) && overlap.steps == nullptr;
    if (lattice_.geometry().has_halos()) return run_with_halos(hop, out, in, overlap.result);
    Range range(out, traversal_for(in).interior(out.sites()));
    range.columns = count;
    range.first_sum = first;
    launch(range, hop, overlap.result);
  }
}

template <class Family>
void Stencil::run_with_halos(Hop<Family>& hop, const Field& out, const Field& in,
                             const DeviceSums* sums) {
  const Traversal& order = traversal_for(in);
  plan_for(in, Family::face_size)
      .run(
          [&](const HaloView& outgoing) {
            launch({in.flat(), order.boundary(in.sites())},
                   PackFaces<Family>{in.precision(), hop.family, hop.in, outgoing});
          },
          [&] { launch({out, order.interior(out.sites()), Part::interior}, hop, sums); },
          [&](const HaloView& incoming) {
            hop.halo = incoming;
            launch({out, order.boundary(out.sites()), Part::boundary}, hop, sums);
          });
}

std::optional<SiteList> Stencil::order_of(const Field& field) {
  if (lattice_.geometry().has_halos()) return std::nullopt;
  return traversal_for(field).interior(field.sites());
}

double Stencil::hop_unit(const HopTerms& terms) const {
  return terms.hop * action_.links.unit() * unit_or_one(terms.on_hop.clover);
}

bool Stencil::outgrows_cache(const Field& in) const {
  const std::size_t site_bytes =
      fermion_bytes(in, numbers_per_pass(in)) + action_.link_bytes(in.precision());
  return lattice_.layout().parity_bytes(site_bytes) > lattice_.context().device().cache_bytes();
}

const Traversal& Stencil::traversal_for(const Field& in) {
  int numbers = numbers_per_pass(in);
  if (lattice_.context().device().backend() == Backend::cpu)
    numbers = std::min(numbers, numbers_per_cpu_sweep);
  const Sweep sweep = choose_sweep(lattice_, action_.depth(), fermion_bytes(in, numbers));
  return traversals_.try_emplace(sweep, lattice_, action_.depth(), sweep).first->second;
}

HaloPlan& Stencil::plan_for(const Field& in, int face_size) {
  const HaloShape shape{action_.depth(), 2 * face_size * bytes_per_real(in.precision()),
                        in.columns() * in.layers()};
  std::optional<HaloPlan>& plan = plans_(in.precision());
  if (!plan || plan->shape() != shape) plan.emplace(lattice_, shape);
  return *plan;
}

}  // namespace quarkline
