#pragma once

#include <span>
#include <utility>
#include <vector>

#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// The columns of A x = b that are not yet solved. They are kept together at the front of every
/// field, so that those that are cost no more time.
class OpenColumns {
 public:
  /// Works on x and b themselves. There is a shift for each column, or none.
  OpenColumns(Field& x, Field& b, std::span<const double> shifts);

  [[nodiscard]] int count() const { return static_cast<int>(places_.size()); }
  [[nodiscard]] bool empty() const { return places_.empty(); }
  [[nodiscard]] int place_in_batch(int column) const { return places_[column]; }
  [[nodiscard]] std::span<const double> shifts() const { return shifts_; }

  [[nodiscard]] Field x() const { return x_.slice(0, count()); }
  [[nodiscard]] Field b() const { return b_.slice(0, count()); }
  /// b, until room_for_residual() has been asked for and filled.
  [[nodiscard]] Field residual() const { return has_residual_ ? r_.slice(0, count()) : b(); }
  [[nodiscard]] Field room_for_residual();

  /// Moves the last column into the place of one that is finished.
  void drop(int column);
  /// Puts the solutions back in their places. b is left in any order.
  void restore_order();

 private:
  void swap_solutions(int front, int back);

  Field& x_;
  Field& b_;
  Field r_;
  bool has_residual_ = false;
  std::vector<int> places_;
  std::vector<double> shifts_;
  std::vector<std::pair<int, int>> swaps_;
};

}  // namespace quarkline
