#include "quarkline/dirac/action_choice.hpp"

#include <fmt/core.h>

#include <cmath>

namespace quarkline {
namespace {

void check_parameter(std::string_view parameter, const std::optional<double>& value, Action action,
                     bool belongs) {
  if (!value) return;
  if (!belongs)
    throw InputError(fmt::format("{} is no parameter of the {} action", parameter, name(action)));
  if (!std::isfinite(*value))
    throw InputError(fmt::format("{} must be a finite number, not {}", parameter, *value));
}

void require_positive(std::string_view parameter, const std::optional<double>& value) {
  if (value && *value <= 0)
    throw InputError(fmt::format("{} must be positive, not {}", parameter, *value));
}

}  // namespace

ActionChoice completed(ActionChoice choice) {
  const Action action = choice.action;
  check_parameter("mass", choice.mass, action, true);
  check_parameter("kappa", choice.kappa, action,
                  action == Action::wilson || action == Action::clover);
  check_parameter("csw", choice.csw, action, action == Action::clover);
  check_parameter("u0", choice.u0, action, action == Action::asqtad);
  check_parameter("naik-epsilon", choice.naik_epsilon, action, action == Action::hisq);
  require_positive("kappa", choice.kappa);
  require_positive("u0", choice.u0);
  if (choice.mass && choice.kappa) throw InputError("give either mass or kappa, not both");
  if (!choice.mass && !choice.kappa)
    throw InputError(fmt::format("the {} action needs a mass", name(action)));
  if (action == Action::clover && !choice.csw) throw InputError("the clover action needs csw");

  if (choice.kappa) choice.mass = mass_from_kappa(*choice.kappa);
  choice.kappa.reset();
  if (action == Action::asqtad) choice.u0 = choice.u0.value_or(AsqtadOptions{}.u0);
  if (action == Action::hisq)
    choice.naik_epsilon = choice.naik_epsilon.value_or(HisqOptions{}.naik_epsilon);
  return choice;
}

Dirac make_dirac(const GaugeField& links, const ActionChoice& choice) {
  const ActionChoice c = completed(choice);
  switch (c.action) {
    case Action::wilson:
      return wilson(links, {*c.mass, c.boundary, c.link_format});
    case Action::clover:
      return clover(links, {*c.mass, *c.csw, c.boundary, c.link_format});
    case Action::staggered:
      return staggered(links, {*c.mass, c.boundary, c.link_format});
    case Action::asqtad:
      return asqtad(links, {*c.mass, *c.u0, c.boundary, c.link_format});
    case Action::hisq:
      return hisq(links, {*c.mass, *c.naik_epsilon, c.boundary, c.link_format});
  }
  throw InputError("there is no such action");
}

}  // namespace quarkline
