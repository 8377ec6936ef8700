#pragma once

#include <memory>

#include "quarkline/dirac/dirac.hpp"
#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

struct HisqForceOptions {
  BoundaryPhases boundary = antiperiodic_in_time;
  /// The derivative of the projection to U(3) grows as 1 / sqrt of the least eigenvalue of V^+ V.
  /// Where that eigenvalue is below this bound, the bound is added to all three. 0 is exact.
  double filter = 5e-5;
};

/// Sums the forces of HISQ terms, which share one way back through the smearing.
class HisqForce {
 public:
  explicit HisqForce(const GaugeField& links, const HisqForceOptions& options = {});
  HisqForce(HisqForce&& other) noexcept;
  HisqForce& operator=(HisqForce&& other) noexcept;
  ~HisqForce();

  /// Adds weight x^+ (4 m^2 - D^2) x for each column of x, which is on even sites and stays fixed.
  /// `dirac` is the HISQ operator of the same links, boundary and Naik epsilon, with any mass.
  void add_normal(double weight, const Field& x, const Dirac& dirac, double naik_epsilon,
                  Caller caller = Caller::current());

  /// What the terms so far add to dP/dt.
  [[nodiscard]] Field finish();

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }

 private:
  struct Parts;
  Lattice lattice_;
  double filter_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace quarkline
