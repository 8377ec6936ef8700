#include "quarkline/check/verify_operators.hpp"

#include "quarkline/reference/domain_wall.hpp"
#include "quarkline/reference/doublet.hpp"
#include "quarkline/reference/laplacian.hpp"
#include "quarkline/reference/staggered.hpp"

namespace quarkline {
namespace {

/// No parameter is 0 or 1, so that none can be left out unnoticed. The clover term stays below
/// 3 csw < 4 + mass on any links, so it has an inverse.
ActionChoice test_parameters(Action action, const BoundaryPhases& boundary) {
  using enum Action;
  ActionChoice choice{.action = action, .mass = 0.13, .boundary = boundary};
  if (action == clover || action == twisted_clover) choice.csw = 1.17;
  if (choice.csw && is_open(boundary)) choice.cf = 1.21;
  if (action == twisted || action == twisted_clover) choice.mu = 0.23;
  if (action == asqtad) choice.u0 = 0.87;
  if (action == hisq) choice.naik_epsilon = -0.19;
  if (action == shamir || action == mobius) {
    choice.ls = action == shamir ? 2 : 4;
    choice.m5 = 1.7;
  }
  if (action == mobius) {
    choice.b = {1.6};
    choice.c = {0.45};
  }
  return choice;
}

std::unique_ptr<reference::Dirac> wilson_reference(const reference::Links& u,
                                                   const ActionChoice& c) {
  const reference::WilsonTerms terms{c.epsilon ? 0 : c.mu.value_or(0), c.anisotropy.value_or(1),
                                     c.csw_time, c.cf.value_or(1)};
  reference::Wilson wilson(u, *c.mass, c.csw.value_or(0), c.boundary, terms);
  if (c.epsilon) return std::make_unique<reference::Doublet>(std::move(wilson), *c.mu, *c.epsilon);
  return std::make_unique<reference::Wilson>(std::move(wilson));
}

}  // namespace

std::vector<VerifiedOperator> operators_to_verify(Action action, const VerifyOptions& options) {
  using enum Action;
  const VerifiedOperator usual{std::string(name(action)),
                               test_parameters(action, options.boundary)};
  if (!options.variants) return {usual};
  auto [other_name, other] = usual;
  if (action == wilson || action == clover) {
    other_name += "-anisotropic";
    other.anisotropy = action == wilson ? 3.4 : 0.8;
    if (action == clover) other.csw_time = 0.7;
  } else if (other.mu) {
    other_name += "-doublet";
    other.epsilon = 0.31;
  } else if (action == mobius) {
    other_name += "-complex";
    other.ls = 6;
    other.b = {1.1, 1.3, 1.9, 2.7, {2.1, -1.3}, {2.2, 1.4}};
    other.c = {0.1, 0.4, {0.8, 0.2}, 1.6, {1.1, -1.2}, {1.3, 1.3}};
  } else if (action == laplacian) {
    other_name += "-4d";
    other.dimensions = 4;
  } else {
    return {usual};
  }
  return {usual, {other_name, other}};
}

std::unique_ptr<reference::Dirac> make_reference(const reference::Links& u,
                                                 const ActionChoice& choice) {
  using namespace reference;
  const ActionChoice c = completed(choice);
  const auto staggered_on = [&](StaggeredLinks links) {
    return std::make_unique<Staggered>(std::move(links), *c.mass, c.boundary);
  };
  const auto each_slice = [&](SliceCoefficients values) {
    values.resize(*c.ls, values.front());
    return values;
  };
  switch (c.action) {
    case Action::staggered:
      return staggered_on(naive_links(u));
    case Action::asqtad:
      return staggered_on(asqtad_links(u, *c.u0));
    case Action::hisq:
      return staggered_on(hisq_links(u, *c.naik_epsilon));
    case Action::shamir:
    case Action::mobius:
      return std::make_unique<DomainWall>(u, *c.mass, *c.m5, each_slice(c.b), each_slice(c.c),
                                          c.boundary);
    case Action::laplacian:
      return std::make_unique<Laplacian>(u, *c.mass, *c.dimensions, c.boundary);
    default:
      return wilson_reference(u, c);
  }
}

}  // namespace quarkline
