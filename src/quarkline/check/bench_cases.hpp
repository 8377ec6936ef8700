#pragma once

#include <optional>
#include <string>
#include <vector>

#include "quarkline/dirac/action_choice.hpp"

namespace quarkline {

enum class BenchTask : std::uint8_t {
  hop,
  partitioned_hop,  ///< With all four directions sent through the halo path.
  schur,            ///< As a ratio, over the untwisted operator.
  doublet_schur,    ///< Over the untwisted operator on two columns.
  cg_iteration,
  solve,
  multi_shift,
  deflation,  ///< The time of a solve over that of a deflated one.
  propagator,
  contractions,  ///< The source, all mesons and the nucleon, over the time of their solve.
  hisq_links,
  hisq_force,
  gauge_force,
  flow_step,
  heatbath,
  plaquette,
  read_ildg,
  read_nersc,
  trajectory,  ///< The share of its time that is outside the solver.
  multigrid_set_up,
  multigrid_solve,
  multigrid_propagator,
};

enum class BenchUnit : std::uint8_t { us, ms, s, ratio, flop_per_byte, of_peak, gb_per_s };

constexpr std::string_view name(BenchUnit unit) {
  return std::array{"us", "ms", "s", "ratio", "flop/byte", "of-peak", "GB/s"}.at(
      static_cast<std::size_t>(unit));
}

struct BenchCase {
  std::string name;
  BenchTask task = BenchTask::hop;
  Action action = Action::wilson;
  Precision precision = Precision::f64;
  Coordinates extents{};
  int columns = 1;
  BenchUnit unit = BenchUnit::us;
  double target = 0;
  std::optional<double> rival;  ///< QUDA's figure on an H100, or Grid's for a CPU case.

  [[nodiscard]] bool for_cpu() const { return name.starts_with("cpu/"); }
  [[nodiscard]] bool uses_multigrid() const {
    return task == BenchTask::multigrid_set_up || task == BenchTask::multigrid_solve ||
           task == BenchTask::multigrid_propagator;
  }
  [[nodiscard]] bool solves() const {
    return task == BenchTask::cg_iteration || task == BenchTask::solve ||
           task == BenchTask::multi_shift || task == BenchTask::deflation ||
           task == BenchTask::propagator || task == BenchTask::contractions ||
           task == BenchTask::trajectory || uses_multigrid();
  }
};

/// The cases whose name is the pattern, begins with it up to a slash, or matches it as a shell
/// pattern. An empty pattern gives the cases that are meant for the back end, except the long `hmc`
/// one.
std::vector<BenchCase> bench_cases(const std::string& pattern, Backend backend);

}  // namespace quarkline
