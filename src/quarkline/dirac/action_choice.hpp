#pragma once

#include <optional>

#include "quarkline/dirac/actions.hpp"

namespace quarkline {

enum class Action : std::uint8_t { wilson, clover, staggered, asqtad, hisq };
inline constexpr std::array all_actions{Action::wilson, Action::clover, Action::staggered,
                                        Action::asqtad, Action::hisq};

constexpr std::string_view name(Action action) {
  return std::array{"wilson", "clover", "staggered", "asqtad", "hisq"}.at(
      static_cast<std::size_t>(action));
}

/// An action that is chosen at run time, as on a command line.
struct ActionChoice {
  Action action = Action::wilson;
  std::optional<double> mass;
  std::optional<double> kappa;         ///< In place of the mass, for Wilson and clover.
  std::optional<double> csw;           ///< Clover needs it.
  std::optional<double> u0;            ///< For asqtad; 1 by default.
  std::optional<double> naik_epsilon;  ///< For HISQ; 0 by default.
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
};

/// The same choice with just the parameters that its action uses: the mass in place of kappa, and
/// defaults filled in. Throws InputError if one is missing, out of range or foreign to the action.
ActionChoice completed(ActionChoice choice);

Dirac make_dirac(const GaugeField& links, const ActionChoice& choice);

}  // namespace quarkline
