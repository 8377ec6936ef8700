#pragma once

#include <vector>

#include "quarkline/core/types.hpp"

namespace quarkline::reference {

/// One step along an axis, forward (sign 1) or backward (sign -1).
struct Step {
  int mu = 0;
  int sign = 1;

  Step operator-() const { return {mu, -sign}; }
};

inline constexpr std::array<Step, 8> all_steps{
    {{0, 1}, {0, -1}, {1, 1}, {1, -1}, {2, 1}, {2, -1}, {3, 1}, {3, -1}}};

/// A whole periodic lattice, with its sites numbered x fastest and t slowest.
class Torus {
 public:
  explicit Torus(const Coordinates& extents);

  [[nodiscard]] const Coordinates& extents() const { return extents_; }
  [[nodiscard]] int volume() const { return extents_[0] * extents_[1] * extents_[2] * extents_[3]; }
  [[nodiscard]] int site(const Coordinates& x) const;
  [[nodiscard]] Coordinates coordinates(int site) const;
  [[nodiscard]] Sites parity(int site) const;
  /// The distance to the first or the last time slice.
  [[nodiscard]] int depth_in_time(int site) const;

  [[nodiscard]] int neighbour(int site, Step step) const {
    return (step.sign > 0 ? forward_ : backward_)[site][step.mu];
  }
  /// The factor that a fermion takes on this step: 1 unless the step crosses the boundary, or
  /// touches an open one.
  [[nodiscard]] std::complex<double> phase(int site, Step step,
                                           const BoundaryPhases& boundary) const;

 private:
  Coordinates extents_;
  std::vector<std::array<int, dimensions>> forward_;
  std::vector<std::array<int, dimensions>> backward_;
};

}  // namespace quarkline::reference
