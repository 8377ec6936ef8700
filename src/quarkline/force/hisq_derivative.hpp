#pragma once

#include <vector>

#include "quarkline/force/hisq_links.hpp"
#include "quarkline/force/pole.hpp"

namespace quarkline {

/// The weights of the terms sum s(x) Re X(x)^+ L_mu(x) X(x + n mu) of one vector X, where s is 1 on
/// even sites and -1 on odd ones. W are the projected links.
struct HopWeights {
  double fat = 0;         ///< L is W after the second level of smearing,
  double three_hops = 0;  ///< or W W W,
  double one_hop = 0;     ///< or W itself.
};

/// Collects such terms, and takes their derivative back through the smearing.
class HisqDerivative {
 public:
  /// The border is that of the lattice, and must outlive this.
  HisqDerivative(Border& border, const Lattice& lattice);

  /// Adds a term, and returns its vector on all sites, which is to be filled before the next call.
  [[nodiscard]] Field add(const HopWeights& weights);
  /// Adds the terms weight x^+ (4 m^2 - D^2) x of an operator with this Naik epsilon.
  void add_normal(std::span<const Pole> poles, const Dirac& dirac, double naik_epsilon);

  /// The force of all terms. `filter` is that of HisqForceOptions.
  [[nodiscard]] Field force(const HisqStages& stages, double filter);

 private:
  [[nodiscard]] int waiting_count() const { return static_cast<int>(weights_.size()); }
  void add_waiting_terms();

  Border* border_;
  /// Terms wait until there is a batch of them, since the derivatives are far larger than a vector.
  Field waiting_;
  std::vector<HopWeights> weights_;
  Field by_fat_;
  Field by_three_hops_;
  Field by_one_hop_;
};

}  // namespace quarkline
