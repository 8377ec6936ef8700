#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "quarkline/algebra/matrix.hpp"

namespace quarkline {

using Z = Complex<double>;
using M = Matrix<double>;

inline Z phase(double angle) { return {std::cos(angle), std::sin(angle)}; }

inline M diagonal(const Z& a, const Z& b, const Z& c) { return {a, {}, {}, {}, b, {}, {}, {}, c}; }

inline M gaussian_matrix(std::mt19937_64& random) {
  std::normal_distribution<double> normal;
  return M::from([&](int) { return Z{normal(random), normal(random)}; });
}

inline M random_su3(std::mt19937_64& random) {
  return reunitarised(reunitarised(gaussian_matrix(random)));
}

/// The links on which compressed formats tend to fail, links near them, and random ones.
inline std::vector<M> awkward_links() {
  std::vector<M> diagonals{identity<double>()};
  for (const double angle : {std::numbers::pi / 2, std::numbers::pi, 0.3}) {
    diagonals.push_back(diagonal(phase(angle), phase(-angle), phase(0)));
  }
  for (const double turns : {1.0 / 3, 2.0 / 3})
    diagonals.push_back(phase(2 * std::numbers::pi * turns) * identity<double>());

  std::mt19937_64 random(1);
  std::vector<M> links;
  std::array order{0, 1, 2};
  do {
    M permutation{};
    for (int row = 0; row < 3; ++row) permutation(row, order.at(row)) = {1, 0};
    for (const M& d : diagonals) {
      const M special = determinant(permutation) * (permutation * d);
      links.push_back(special);
      for (int digits = 0; digits <= 16; ++digits) {
        links.push_back(
            reunitarised(reunitarised(special + std::pow(0.1, digits) * gaussian_matrix(random))));
      }
    }
  } while (std::ranges::next_permutation(order).found);
  for (int i = 0; i < 2000; ++i) links.push_back(random_su3(random));
  return links;
}

}  // namespace quarkline
