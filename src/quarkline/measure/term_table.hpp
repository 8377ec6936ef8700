#pragma once

#include <bit>
#include <vector>

#include "quarkline/lattice/device_table.hpp"
#include "quarkline/measure/spin_matrix.hpp"
#include "quarkline/measure/terms.hpp"

namespace quarkline {

/// Collects the terms of a contraction, and holds them on the device.
class TermTable {
 public:
  explicit TermTable(int columns) : lists_(columns) {}

  /// A weight of zero adds nothing.
  void add(int column, const std::array<int, 4>& index, std::complex<double> weight) {
    if (weight != 0.0) lists_.at(column).push_back({index, {weight.real(), weight.imag()}});
  }

  [[nodiscard]] int columns() const { return static_cast<int>(lists_.size()); }

  [[nodiscard]] TermsView upload(const Context& context) {
    std::vector<Term> terms;
    std::vector<int> starts{0};
    for (const std::vector<Term>& list : lists_) {
      terms.insert(terms.end(), list.begin(), list.end());
      starts.push_back(static_cast<int>(terms.size()));
    }
    terms_ = device_table(context, terms);
    starts_ = device_table(context, starts);
    return {terms_.data<Term>(), starts_.data<int>()};
  }

 private:
  std::vector<std::vector<Term>> lists_;
  Buffer terms_;
  Buffer starts_;
};

inline SpinEntries entries_of(const SpinMatrix& matrix) {
  return std::bit_cast<SpinEntries>(matrix);
}

}  // namespace quarkline
