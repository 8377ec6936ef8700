#pragma once

#include "quarkline/job/plan.hpp"
#include "quarkline/job/result_folder.hpp"
#include "quarkline/solve/multigrid/multigrid.hpp"

namespace quarkline::job {

/// Ends the work on one configuration. Every rank throws it alike.
class Unconverged : public Error {
 public:
  using Error::Error;
};

/// A backward line is turned round by gamma5-hermiticity, so its solve takes gamma5_partner().
enum class Line : std::uint8_t { forward, backward };

/// Makes the fields that measurements on one configuration ask for, and keeps the costly ones.
class Workbench {
 public:
  /// Fixes the gauge if the plan says so. Solves are counted in `provenance`.
  Workbench(const Plan& plan, GaugeField links, Provenance& provenance);

  /// Selects what noise sources give, and forgets the propagators from their last piece.
  void use_noise(int hit, int part);
  void forget(const std::string& source);

  [[nodiscard]] Field source(const std::string& quark, const std::string& name);
  const Field& propagator(const std::string& quark, const std::string& source,
                          const std::string& sink_smearing = "");
  /// Throws Unconverged, which names `what` as the source.
  [[nodiscard]] Field solved(const std::string& quark, const Field& source, const std::string& what,
                             Line line = Line::forward);
  [[nodiscard]] Field smeared(const std::string& smearing, Field field);

 private:
  const Dirac& dirac(const std::string& quark, Line line = Line::forward);
  SolveOptions options_for(const Dirac& op);

  const Plan& plan_;
  GaugeField links_;
  Provenance& provenance_;
  int hit_ = 0;
  int part_ = 0;
  /// Only the latest is kept, since an operator is large and quick to build.
  std::optional<std::pair<std::pair<std::string, Line>, Dirac>> dirac_;
  std::optional<Multigrid> multigrid_;  ///< For both lines of that quark.
  std::map<std::string, GaugeField> smeared_links_;
  /// By source, and then by quark and sink smearing.
  std::map<std::string, std::map<std::pair<std::string, std::string>, Field>> propagators_;
};

}  // namespace quarkline::job
