#include "quarkline/force/hisq_links.hpp"

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/force/hisq_kernels.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

constexpr BoundaryPhases no_phases{1.0, 1.0, 1.0, 1.0};

/// The staggered signs around a plaquette multiply to -1.
constexpr Fattening for_signed_links(Fattening c) {
  c.c3 = -c.c3;
  c.c7 = -c.c7;
  return c;
}

Field times_signs_and(const BoundaryPhases& boundary, const Field& links) {
  Field product = Field::uninitialised(links.lattice(), links.shape());
  ApplyFermionPhases kernel{.links = links.view(), .product = product.view()};
  for (int mu = 0; mu < dimensions; ++mu) {
    const std::complex<double> phase = boundary.at(mu);
    if (!(std::abs(std::abs(phase) - 1) < 1e-13))
      throw InputError("the HISQ force needs boundary phases of modulus 1, and no open boundary");
    kernel.phases.at(mu) = {phase.real(), phase.imag()};
  }
  launch(product, kernel);
  return product;
}

HisqStages smear_and_project(Border& border, Field u) {
  constexpr Fattening first_level = for_signed_links(fat7);
  Field v = fatten(border, u, first_level);
  border.refresh(v);
  GaugeField w(v.copy());
  project_to_u3(w);
  return {std::move(u), first_level, std::move(v), std::move(w),
          for_signed_links(hisq_second_level(0))};
}

}  // namespace

HisqLinks::HisqLinks(Border& border, const GaugeField& links, const BoundaryPhases& boundary)
    : border_(&border),
      stages_(smear_and_project(border, border.extend(times_signs_and(boundary, links)))) {}

Dirac HisqLinks::dirac(double mass, double naik_epsilon, LinkFormat format) {
  constexpr Fattening plain = hisq_second_level(0);
  if (!improved_)
    improved_ = improve(*border_, times_signs_and(no_phases, stages_.projected), plain);
  if (naik_epsilon == 0)
    return staggered_operator(mass, improved_->fat, &improved_->naik, plain.naik, format);

  const Fattening own = hisq_second_level(naik_epsilon);
  GaugeField fat(times_signs_and(no_phases, border_->crop(stages_.projected)));
  axpby(1, improved_->fat, own.c1 - plain.c1, fat);
  GaugeField naik(Field::uninitialised(fat.lattice(), fat.shape()));
  axpby(own.naik / plain.naik, improved_->naik, 0, naik);
  return staggered_operator(mass, fat, &naik, own.naik, format);
}

Dirac staggered_operator(double mass, const GaugeField& fat, const GaugeField* naik,
                         double naik_size, LinkFormat format) {
  DiracData action{.family = HopFamily::staggered, .format = format, .diagonal = 2 * mass};
  action.links = PackedLinks(fat, LinkRole::fat, format, {no_phases});
  if (naik != nullptr)
    action.naik.emplace(*naik, LinkRole::naik, format, LinkFactors{no_phases}, naik_size);
  require_halo_depth(fat.lattice().geometry(), action.depth());
  return Dirac(std::make_shared<Stencil>(fat.lattice(), std::move(action)));
}

}  // namespace quarkline
