#pragma once

#include <vector>

#include "quarkline/gauge/fattening.hpp"

namespace quarkline {

/// The weights of the terms sum s(x) Re X(x)^+ L_mu(x) X(x + n mu) of one vector X, where s is 1 on
/// even sites and -1 on odd ones. W are the projected links.
struct HopWeights {
  double fat = 0;         ///< L is W after the second level of smearing,
  double three_hops = 0;  ///< or W W W,
  double one_hop = 0;     ///< or W itself.
};

/// The stages of HISQ smearing. Links carry the staggered signs and boundary phases, so the weights
/// of the 3-link and 7-link staples have the opposite of their usual sign.
struct HisqStages {
  const GaugeField& thin;
  Fattening first_level;
  const GaugeField& unprojected;
  const GaugeField& projected;
  Fattening second_level;
};

/// Collects such terms, and takes their derivative back through the smearing.
class HisqDerivative {
 public:
  explicit HisqDerivative(const Lattice& lattice);

  /// Adds a term, and returns its vector on all sites, which is to be filled before the next call.
  [[nodiscard]] Field add(const HopWeights& weights);

  /// The force of all terms. `filter` is that of HisqForceOptions.
  [[nodiscard]] Field force(const HisqStages& stages, double filter);

  [[nodiscard]] Border& border() { return border_; }

 private:
  void add_waiting_terms();

  Border border_;
  /// Terms wait until there is a batch of them, since the derivatives are far larger than a vector.
  Field waiting_;
  std::vector<HopWeights> weights_;
  Field by_fat_;
  Field by_three_hops_;
  Field by_one_hop_;
};

}  // namespace quarkline
