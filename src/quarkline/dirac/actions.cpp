#include "quarkline/dirac/actions.hpp"

#include <fmt/core.h>

#include "quarkline/dirac/layer_terms.hpp"
#include "quarkline/dirac/stencil.hpp"
#include "quarkline/gauge/fat_links.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/lattice/time_slices.hpp"

namespace quarkline {
namespace {

constexpr double rounding = 2e-14;

void require_finite(std::string_view what, double value) {
  if (!std::isfinite(value))
    throw InputError(fmt::format("{} is {}, but must be finite", what, value));
}

void check_boundary(const BoundaryPhases& boundary, const Lattice& lattice) {
  for (int mu = 0; mu < (is_open(boundary) ? time_direction : dimensions); ++mu) {
    const std::complex<double> phase = boundary.at(mu);
    if (!(std::abs(std::abs(phase) - 1) < rounding)) {
      throw InputError(fmt::format("the boundary phase ({}, {}) in {} does not have modulus 1",
                                   phase.real(), phase.imag(), "xyzt"[mu]));
    }
  }
  if (is_open(boundary) && lattice.extents()[time_direction] < 4)
    throw InputError("open boundaries need at least 4 time slices");
}

/// The default would silently let quarks live on the slices that such an ensemble keeps them off.
void require_closed_time(const GaugeField& links) {
  if (norm2_by_time_slice(links.slice(time_direction)).back() != 0) return;
  throw InputError(
      "these links are open in time (zero at t = T-1), so quarks cannot be antiperiodic: give them "
      "the time boundary 'open' (0), which keeps them off the first and the last slice as in "
      "openQCD, or 'periodic' (1) to let them live on all slices");
}

/// Checks what all actions share, and settles the link format.
DiracData begin_action(HopFamily family, int depth, const GaugeField& links, const auto& options) {
  require_finite("the mass", options.mass);
  check_boundary(options.boundary, links.lattice());
  if (family != HopFamily::laplacian && options.boundary[time_direction] == -1.0)
    require_closed_time(links);
  require_halo_depth(links.lattice().geometry(), depth);
  DiracData action{family, options.link_format, is_open(options.boundary)};
  if (action.staggered()) action.diagonal = 2 * options.mass;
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
  action.links = PackedLinks(links.fat, LinkRole::fat, action.format, {boundary});
  action.naik.emplace(links.naik, LinkRole::naik, action.format, LinkFactors{boundary},
                      links.naik_coefficient);
  return finish(links.fat, std::move(action));
}

void check(const TwistedOptions& options) {
  constexpr double most_anisotropy = 100;
  require_finite("mu", options.mu);
  require_finite("epsilon", options.epsilon.value_or(0));
  require_finite("csw", options.csw);
  require_finite("csw in time", options.csw_time.value_or(0));
  require_finite("cf", options.cf);
  if (!(std::abs(std::log(options.anisotropy)) <= std::log(most_anisotropy))) {
    throw InputError(fmt::format("the anisotropy must be between {} and {}, not {}",
                                 1 / most_anisotropy, most_anisotropy, options.anisotropy));
  }
  if (options.cf != 1 && !is_open(options.boundary))
    throw InputError("cf needs open boundaries in time");
}

}  // namespace

Dirac wilson(const GaugeField& links, const WilsonOptions& options) {
  return clover(links,
                {options.mass, 0, options.boundary, options.link_format, options.anisotropy});
}

Dirac clover(const GaugeField& links, const CloverOptions& options) {
  if (std::isnan(options.csw)) throw InputError("csw must be given, and be finite");
  return twisted(links, {options.mass, 0, options.csw, std::nullopt, options.boundary,
                         options.link_format, options.anisotropy, options.csw_time, options.cf});
}

Dirac twisted(const GaugeField& links, const TwistedOptions& options) {
  check(options);
  DiracData action = begin_action(HopFamily::wilson, 1, links, options);
  action.diagonal = 1 + 3 / options.anisotropy + options.mass;
  action.links = PackedLinks(links, LinkRole::wilson, action.format,
                             {options.boundary, 1 / options.anisotropy});
  CloverCoefficients clover{action.diagonal, options.csw, options.csw_time.value_or(options.csw),
                            action.open_time, options.cf};
  const bool has_clover = clover.csw_space != 0 || clover.csw_time != 0 || clover.cf != 1;
  if (const std::optional<double> epsilon = options.epsilon) {
    clover.square_shift = options.mu * options.mu - *epsilon * *epsilon;
    action.layered =
        doublet_terms(links.context(), action.diagonal, options.mu, *epsilon, has_clover);
  } else {
    action.twist = options.mu;
  }
  if (has_clover) action.clover.emplace(links, clover);
  return finish(links, std::move(action));
}

Dirac domain_wall(const GaugeField& links, const DomainWallOptions& options) {
  require_finite("m5", options.m5);
  DiracData action = begin_action(HopFamily::wilson, 1, links, options);
  add_fifth_dimension(action, links.context(), options);
  action.links = PackedLinks(links, LinkRole::wilson, action.format, {options.boundary});
  return finish(links, std::move(action));
}

Dirac laplacian(const GaugeField& links, const LaplacianOptions& options) {
  if (options.dimensions != 3 && options.dimensions != 4) {
    throw InputError(
        fmt::format("the Laplacian has 3 or 4 dimensions, not {}", options.dimensions));
  }
  DiracData action = begin_action(HopFamily::laplacian, 1, links, options);
  action.diagonal = 2 * options.dimensions + options.mass * options.mass;
  action.links = PackedLinks(links, LinkRole::laplacian, action.format,
                             {options.boundary, 1, options.dimensions == 4 ? 1.0 : 0.0});
  return finish(links, std::move(action));
}

Dirac staggered(const GaugeField& links, const StaggeredOptions& options) {
  DiracData action = begin_action(HopFamily::staggered, 1, links, options);
  action.links = PackedLinks(links, LinkRole::fat, action.format, {options.boundary});
  return finish(links, std::move(action));
}

Dirac asqtad(const GaugeField& links, const AsqtadOptions& options) {
  DiracData action = begin_action(HopFamily::staggered, 3, links, options);
  return finish_improved(asqtad_links(links, options.u0), std::move(action), options.boundary);
}

Dirac hisq(const GaugeField& links, const HisqOptions& options) {
  DiracData action = begin_action(HopFamily::staggered, 3, links, options);
  return finish_improved(hisq_links(links, options.naik_epsilon), std::move(action),
                         options.boundary);
}

}  // namespace quarkline
