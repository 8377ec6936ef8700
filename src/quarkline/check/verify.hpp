#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "quarkline/check/verify_comparison.hpp"
#include "quarkline/dirac/action_choice.hpp"

namespace quarkline {

enum class Form : std::uint8_t {
  hop,
  schur,
  full,
  normal,       ///< S^+ S, of the Schur complement S.
  normal_full,  ///< M^+ M
  balanced,     ///< Dirac::balanced_schur(), which staggered types lack.
};
inline constexpr std::array all_forms{Form::hop,    Form::schur,       Form::full,
                                      Form::normal, Form::normal_full, Form::balanced};

constexpr std::string_view name(Form form) {
  return std::array{"hop", "schur", "full", "normal", "normal-full", "balanced"}.at(
      static_cast<std::size_t>(form));
}

/// Every rank runs the reference on the whole test lattice, which therefore has to be small.
inline constexpr std::int64_t max_verify_volume = 65536;
inline constexpr int max_verify_columns = 48;

/// Every combination of the listed modes is one case, or one for each parity.
struct VerifyOptions {
  std::vector<Action> actions{all_actions.begin(), all_actions.end()};
  std::vector<Form> forms{all_forms.begin(), all_forms.end()};
  std::vector<Dagger> daggers{Dagger::no, Dagger::yes};
  std::vector<Precision> precisions{all_precisions.begin(), all_precisions.end()};
  std::vector<LinkFormat> link_formats{all_link_formats.begin(), all_link_formats.end()};

  /// By default 4x6x8x10, grown where the rank grid needs it.
  std::optional<Coordinates> extents;
  int columns = 3;
  BoundaryPhases boundary = antiperiodic_in_time;
  bool open_time = false;  ///< Sets the time links of the last time slice to zero.
  /// Whether to try each action's other kind too: anisotropic, a doublet, complex or in 4
  /// dimensions.
  bool variants = true;
  std::uint64_t seed = 1;
  /// Changes each result before it is compared, to show that a wrong one would be noticed.
  std::function<void(Field& result)> plant_error;
};

struct VerifyCase {
  std::string name;  ///< Such as "hisq/schur/odd/dagger/f32/compressed".
  Comparison comparison;
};

struct VerifyReport {
  Geometry geometry;
  std::vector<VerifyCase> cases;

  [[nodiscard]] int failures() const;
};

/// Collective. Applies operators to random fields, and compares the results with those of the
/// plain host operators in reference/.
[[nodiscard]] VerifyReport verify(const Context& context, const VerifyOptions& options = {});

}  // namespace quarkline
