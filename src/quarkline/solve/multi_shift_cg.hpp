#pragma once

#include "quarkline/solve/cg.hpp"

namespace quarkline {

/// CG for (A + shift) x = b with several shifts, from the one Krylov space that they share.
/// Its columns are the sources.
class MultiShiftCg : public Cg {
 public:
  /// At least two shifts, in ascending order.
  MultiShiftCg(const LinearOperator& op, Precision precision, int sources,
               std::span<const double> shifts);

  /// Iterates until each iterated residual has fallen by its shift's factor, or cannot, and adds
  /// each shift's solutions to its field of x. Returns the iterations that each shift took part in.
  std::vector<int> run(std::span<Field> x, const Field& b, std::span<const double> falls,
                       int max_iterations);

 private:
  void begin() override;
  void iterate() override;
  /// Of all shifts, given those of the lowest.
  [[nodiscard]] std::vector<double> residuals(std::vector<double> lowest) const;

  int followers_;  // The higher shifts that are still updated.
  Field xs_;
  Field qs_;
  Buffer scalars_;
};

}  // namespace quarkline
