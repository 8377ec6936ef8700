#pragma once

#include <optional>

#include "quarkline/check/bench_cases.hpp"
#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// Times, flops and bytes are for one right-hand side, but for all twelve of a propagator.
struct BenchResult {
  double value = 0;  ///< In the case's unit.
  double seconds = 0;
  double flops = 0;  ///< By the usual counts for the hops, and for products of links.
  double bytes = 0;  ///< The fewest that its passes over memory could move; 0 if not counted.
  double bandwidth_gb_s = 0;  ///< The ceiling, measured just before.
  int iterations = 0;
  bool correct = false;  ///< If not, it was not timed.
};

/// Runs benchmark cases on quenched fields at beta 6.0, each of which it makes once.
class Bench {
 public:
  /// Without a number of sweeps, it takes enough to thermalise wherever the time depends on it.
  Bench(Context context, std::uint64_t seed, std::optional<int> sweeps = {});

  BenchResult run(const BenchCase& c);

 private:
  const GaugeField& links_for(const BenchCase& c);

  struct Configuration {
    GaugeField links;
    int sweeps = 0;
  };
  Context context_;
  std::uint64_t seed_;
  std::optional<int> sweeps_;
  std::optional<Configuration> latest_;
};

}  // namespace quarkline
