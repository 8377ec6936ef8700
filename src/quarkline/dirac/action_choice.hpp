#pragma once

#include <optional>
#include <string>

#include "quarkline/dirac/actions.hpp"

namespace quarkline {

enum class Action : std::uint8_t {
  wilson,
  clover,
  staggered,
  asqtad,
  hisq,
  twisted,
  twisted_clover,
  shamir,
  mobius,
  laplacian,
};
inline constexpr std::array all_actions{
    Action::wilson,  Action::clover,         Action::staggered, Action::asqtad, Action::hisq,
    Action::twisted, Action::twisted_clover, Action::shamir,    Action::mobius, Action::laplacian};

constexpr std::string_view name(Action action) {
  return std::array{"wilson",  "clover",         "staggered", "asqtad", "hisq",
                    "twisted", "twisted-clover", "shamir",    "mobius", "laplacian"}
      .at(static_cast<std::size_t>(action));
}

/// An action that is chosen at run time, as on a command line.
struct ActionChoice {
  Action action = Action::wilson;
  std::optional<double> mass;          ///< 0 by default for the Laplacian; others need it.
  std::optional<double> kappa;         ///< In place of the mass, for isotropic Wilson types.
  std::optional<double> csw;           ///< Clover and twisted clover need it.
  std::optional<double> u0;            ///< For asqtad; 1 by default.
  std::optional<double> naik_epsilon;  ///< For HISQ; 0 by default.
  BoundaryPhases boundary = antiperiodic_in_time;
  LinkFormat link_format = LinkFormat::compressed;
  std::optional<double> mu;          ///< The twisted actions need it.
  std::optional<double> epsilon;     ///< Makes a twisted action a doublet.
  std::optional<double> anisotropy;  ///< For Wilson, clover and the twisted actions.
  std::optional<double> csw_time;    ///< csw by default.
  std::optional<double> cf;          ///< For clover types with open boundaries; 1 by default.
  std::optional<int> ls;             ///< Domain walls need it.
  std::optional<double> m5;          ///< 1.8 by default.
  SliceCoefficients b;               ///< For Möbius; 1.5 by default.
  SliceCoefficients c;               ///< For Möbius; b - 1 by default.
  std::optional<int> dimensions;     ///< For the Laplacian; 3 by default.
};

/// A real number of an ActionChoice, with its name in messages and on the command line.
struct RealParameter {
  std::string_view name;
  std::optional<double> ActionChoice::* value;
  std::vector<Action> actions;  ///< Those that have it.
  std::string_view meaning;

  /// The name with _ for -, as in JSON and TOML.
  [[nodiscard]] std::string key() const;
};
const std::vector<RealParameter>& real_parameters();

/// The same choice with just the parameters that its action uses: the mass in place of kappa, and
/// defaults filled in. Throws InputError if one is missing, out of range or foreign to the action.
ActionChoice completed(ActionChoice choice);

/// The action whose propagator from y to x is gamma5 S(y, x)^+ gamma5: the same, but with the
/// opposite twist and conjugate b and c.
ActionChoice gamma5_partner(ActionChoice choice);

Dirac make_dirac(const GaugeField& links, const ActionChoice& choice);

}  // namespace quarkline
