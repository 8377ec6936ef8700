#include "quarkline/dirac/action_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "quarkline/dirac/layer_terms.hpp"

namespace quarkline {
namespace {

bool has_walls(Action action) { return action == Action::shamir || action == Action::mobius; }

void refuse_if_foreign(std::string_view parameter, bool given, Action action, bool belongs) {
  if (given && !belongs)
    throw InputError(fmt::format("{} is no parameter of the {} action", parameter, name(action)));
}

void require_positive(std::string_view parameter, const std::optional<double>& value) {
  if (value && *value <= 0)
    throw InputError(fmt::format("{} must be positive, not {}", parameter, *value));
}

void check_given(const ActionChoice& choice) {
  const Action action = choice.action;
  for (const auto& [parameter, member, actions, meaning] : real_parameters()) {
    const std::optional<double>& value = choice.*member;
    refuse_if_foreign(parameter, value.has_value(), action, std::ranges::contains(actions, action));
    if (value && !std::isfinite(*value))
      throw InputError(fmt::format("{} must be a finite number, not {}", parameter, *value));
  }
  refuse_if_foreign("ls", choice.ls.has_value(), action, has_walls(action));
  refuse_if_foreign("b", !choice.b.empty(), action, has_walls(action));
  refuse_if_foreign("c", !choice.c.empty(), action, has_walls(action));
  refuse_if_foreign("dimensions", choice.dimensions.has_value(), action,
                    action == Action::laplacian);
  require_positive("kappa", choice.kappa);
  require_positive("u0", choice.u0);
  require_positive("anisotropy", choice.anisotropy);
  if (choice.mass && choice.kappa) throw InputError("give either mass or kappa, not both");
  if (choice.kappa && choice.anisotropy.value_or(1) != 1)
    throw InputError("codes differ on what kappa means with an anisotropy, so give the mass");
  if (choice.cf && !is_open(choice.boundary)) throw InputError("cf needs open boundaries in time");
}

void check_needed(const ActionChoice& choice) {
  using enum Action;
  const Action action = choice.action;
  const auto require = [&](std::string_view what, bool given, bool needed) {
    if (needed && !given)
      throw InputError(fmt::format("the {} action needs {}", name(action), what));
  };
  require("a mass", choice.mass || choice.kappa, action != laplacian);
  require("csw", choice.csw.has_value(), action == clover || action == twisted_clover);
  require("mu", choice.mu.has_value(), action == twisted || action == twisted_clover);
  require("ls", choice.ls.has_value(), has_walls(action));
}

void complete_walls(ActionChoice& choice) {
  const DomainWallOptions shamir;
  choice.m5 = choice.m5.value_or(shamir.m5);
  if (*choice.m5 <= 0)
    throw InputError(
        fmt::format("m5 must be positive, not {}: QUDA's -1.8 is 1.8 here", *choice.m5));
  if (choice.b.empty())
    choice.b = choice.action == Action::shamir ? shamir.b : SliceCoefficients{1.5};
  if (choice.c.empty())
    for (const std::complex<double> b : choice.b) choice.c.push_back(b - 1.0);
  if (choice.action == Action::shamir && (choice.b != shamir.b || choice.c != shamir.c))
    throw InputError("the shamir action has b = 1 and c = 0; for other values, choose mobius");
  check_slices(*choice.ls, choice.b, choice.c);
}

}  // namespace

std::string RealParameter::key() const {
  std::string text(name);
  std::ranges::replace(text, '-', '_');
  return text;
}

const std::vector<RealParameter>& real_parameters() {
  using enum Action;
  using C = ActionChoice;
  static const std::vector wilson_types{wilson, clover, twisted, twisted_clover};
  static const std::vector clover_types{clover, twisted_clover};
  static const std::vector twisted_types{twisted, twisted_clover};
  // clang-format off
  static const std::vector<RealParameter> parameters{
      {"mass", &C::mass, {all_actions.begin(), all_actions.end()},
       "The bare mass; staggered operators are 2M + D"},
      {"kappa", &C::kappa, wilson_types, "Wilson types: sets the mass to 1/(2K) - 4"},
      {"csw", &C::csw, clover_types, "Clover types: their coefficient, which must be given"},
      {"csw-time", &C::csw_time, clover_types, "Clover types: csw in the planes with t (default: csw)"},
      {"cf", &C::cf, clover_types, "Clover types: the improvement of open boundaries (default: 1)"},
      {"anisotropy", &C::anisotropy, wilson_types, "Wilson types: divides spatial hops (default: 1)"},
      {"mu", &C::mu, twisted_types, "Twisted types: the twisted mass, which must be given"},
      {"epsilon", &C::epsilon, twisted_types, "Twisted types: makes a doublet with this splitting"},
      {"m5", &C::m5, {shamir, mobius}, "Domain walls: their height (default: 1.8)"},
      {"u0", &C::u0, {asqtad}, "Asqtad: the tadpole factor (default: 1)"},
      {"naik-epsilon", &C::naik_epsilon, {hisq}, "HISQ: the correction of the Naik term (default: 0)"},
  };
  // clang-format on
  return parameters;
}

ActionChoice completed(ActionChoice choice) {
  check_given(choice);
  check_needed(choice);
  const Action action = choice.action;
  choice.mass = choice.kappa ? mass_from_kappa(*choice.kappa) : choice.mass.value_or(0);
  choice.kappa.reset();
  if (action == Action::asqtad) choice.u0 = choice.u0.value_or(AsqtadOptions{}.u0);
  if (action == Action::hisq)
    choice.naik_epsilon = choice.naik_epsilon.value_or(HisqOptions{}.naik_epsilon);
  if (action == Action::laplacian)
    choice.dimensions = choice.dimensions.value_or(LaplacianOptions{}.dimensions);
  if (has_walls(action)) complete_walls(choice);
  return choice;
}

ActionChoice gamma5_partner(ActionChoice choice) {
  if (choice.mu) choice.mu = -*choice.mu;
  for (SliceCoefficients* values : {&choice.b, &choice.c})
    for (std::complex<double>& value : *values) value = std::conj(value);
  return choice;
}

Dirac make_dirac(const GaugeField& links, const ActionChoice& choice) {
  const ActionChoice c = completed(choice);
  switch (c.action) {
    case Action::wilson:
    case Action::clover:
    case Action::twisted:
    case Action::twisted_clover:
      return twisted(links,
                     {*c.mass, c.mu.value_or(0), c.csw.value_or(0), c.epsilon, c.boundary,
                      c.link_format, c.anisotropy.value_or(1), c.csw_time, c.cf.value_or(1)});
    case Action::shamir:
    case Action::mobius:
      return domain_wall(links, {*c.mass, *c.ls, *c.m5, c.b, c.c, c.boundary, c.link_format});
    case Action::staggered:
      return staggered(links, {*c.mass, c.boundary, c.link_format});
    case Action::asqtad:
      return asqtad(links, {*c.mass, *c.u0, c.boundary, c.link_format});
    case Action::hisq:
      return hisq(links, {*c.mass, *c.naik_epsilon, c.boundary, c.link_format});
    case Action::laplacian:
      return laplacian(links, {*c.mass, *c.dimensions, c.boundary, c.link_format});
  }
  throw InputError("there is no such action");
}

}  // namespace quarkline
