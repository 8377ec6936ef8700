#include "quarkline/solve/open_columns.hpp"

#include <numeric>
#include <ranges>

#include "quarkline/lattice/blas.hpp"

namespace quarkline {

OpenColumns::OpenColumns(Field& x, Field& b, std::span<const double> shifts)
    : x_(x),
      b_(b),
      r_(Field::uninitialised(b.lattice(), b.shape())),
      places_(b.columns()),
      shifts_(shifts.begin(), shifts.end()) {
  std::ranges::iota(places_, 0);
  shifts_.resize(b.columns());
}

Field OpenColumns::room_for_residual() {
  has_residual_ = true;
  return residual();
}

void OpenColumns::drop(int column) {
  const int last = count() - 1;
  if (column != last) {
    const auto move_last = [&](const Field& field) {
      Field place = field.slice(column);
      assign(place, field.slice(last));
    };
    move_last(b_);
    if (has_residual_) move_last(r_);
    swap_solutions(column, last);
    swaps_.emplace_back(column, last);
    places_[column] = places_[last];
    shifts_[column] = shifts_[last];
  }
  places_.pop_back();
  shifts_.pop_back();
}

void OpenColumns::restore_order() {
  for (const auto& [front, back] : swaps_ | std::views::reverse) swap_solutions(front, back);
  swaps_.clear();
}

void OpenColumns::swap_solutions(int front, int back) {
  Field spare = r_.slice(back);
  Field first = x_.slice(front);
  Field second = x_.slice(back);
  assign(spare, first);
  assign(first, second);
  assign(second, spare);
}

}  // namespace quarkline
