#include "quarkline/dirac/actions.hpp"

#include <fmt/core.h>

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/gauge/fat_links.hpp"
#include "quarkline/gauge/unitarity.hpp"

namespace quarkline {
namespace {

constexpr double rounding = 2e-14;

void require_finite(std::string_view what, double value) {
  if (!std::isfinite(value))
    throw InputError(fmt::format("{} is {}, but must be finite", what, value));
}

/// Checks what all actions share, and settles the link format.
DiracData begin_action(FieldKind kind, int depth, const GaugeField& links, const auto& options) {
  require_finite("the mass", options.mass);
  for (const std::complex<double> phase : options.boundary) {
    if (!(std::abs(std::abs(phase) - 1) < rounding)) {
      throw InputError(fmt::format("the boundary phase ({}, {}) does not have modulus 1",
                                   phase.real(), phase.imag()));
    }
  }
  require_halo_depth(links.lattice().geometry(), depth);
  DiracData action{.kind = kind, .format = options.link_format};
  action.diagonal = action.staggered() ? 2 * options.mass : 4 + options.mass;
  const double distance = distance_from_su3(links);
  if (!std::isfinite(distance)) throw InputError("the gauge field holds a NaN or an infinity");
  if (distance > rounding && action.format == LinkFormat::compressed) {
    links.context().log(
        fmt::format("links are up to {:.1e} from SU(3), so they are stored in full", distance));
    action.format = LinkFormat::full;
  }
  return action;
}

Dirac finish(const GaugeField& links, DiracData action) {
  return Dirac(std::make_shared<Stencil>(links.lattice(), std::move(action)));
}

Dirac finish_improved(const ImprovedLinks& links, DiracData action,
                      const BoundaryPhases& boundary) {
  action.links = PackedLinks(links.fat, LinkRole::fat, action.format, boundary);
  action.naik.emplace(links.naik, LinkRole::naik, action.format, boundary, links.naik_coefficient);
  return finish(links.fat, std::move(action));
}

}  // namespace

Dirac wilson(const GaugeField& links, const WilsonOptions& options) {
  return clover(links, {options.mass, 0, options.boundary, options.link_format});
}

Dirac clover(const GaugeField& links, const CloverOptions& options) {
  require_finite("csw", options.csw);
  DiracData action = begin_action(FieldKind::spinor, 1, links, options);
  action.links = PackedLinks(links, LinkRole::wilson, action.format, options.boundary);
  if (options.csw != 0) action.clover.emplace(links, action.diagonal, options.csw);
  return finish(links, std::move(action));
}

Dirac staggered(const GaugeField& links, const StaggeredOptions& options) {
  DiracData action = begin_action(FieldKind::colour_vector, 1, links, options);
  action.links = PackedLinks(links, LinkRole::fat, action.format, options.boundary);
  return finish(links, std::move(action));
}

Dirac asqtad(const GaugeField& links, const AsqtadOptions& options) {
  DiracData action = begin_action(FieldKind::colour_vector, 3, links, options);
  return finish_improved(asqtad_links(links, options.u0), std::move(action), options.boundary);
}

Dirac hisq(const GaugeField& links, const HisqOptions& options) {
  DiracData action = begin_action(FieldKind::colour_vector, 3, links, options);
  return finish_improved(hisq_links(links, options.naik_epsilon), std::move(action),
                         options.boundary);
}

}  // namespace quarkline
