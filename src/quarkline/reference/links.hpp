#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "quarkline/reference/matrix.hpp"
#include "quarkline/reference/torus.hpp"

namespace quarkline::reference {

/// A matrix for each site and direction of a whole lattice; all zero at first.
class Links {
 public:
  explicit Links(Torus torus) : torus_(std::move(torus)), matrices_(torus_.volume()) {}

  [[nodiscard]] const Torus& torus() const { return torus_; }
  ColourMatrix& operator()(int site, int mu) { return matrices_[site][mu]; }
  const ColourMatrix& operator()(int site, int mu) const { return matrices_[site][mu]; }

  /// U_mu(x) for a step forward, and U_mu(x - mu)^+ for a step backward.
  [[nodiscard]] ColourMatrix along(int site, Step step) const;
  /// The product of the links along a path that starts at the site.
  [[nodiscard]] ColourMatrix path(int site, std::initializer_list<Step> steps) const;

 private:
  Torus torus_;
  std::vector<std::array<ColourMatrix, dimensions>> matrices_;
};

/// The links whose matrix at (site, mu) is formula(site, mu).
template <class Formula>
Links make_links(const Torus& torus, Formula formula) {
  Links links(torus);
  for (int site = 0; site < torus.volume(); ++site)
    for (int mu = 0; mu < dimensions; ++mu) links(site, mu) = formula(site, mu);
  return links;
}

/// F_munu = (Q - Q^+)/8, where Q is the sum of the four leaves of the clover.
ColourMatrix field_strength(const Links& u, int x, Step mu, Step nu);

/// g(x) U_mu(x) g(x + mu)^+
Links gauge_transformed(const Links& u, const std::vector<ColourMatrix>& g);

/// The same links, but with zeros for the time links of the last time slice.
Links with_open_time(const Links& u);

/// Makes rows 0 and 1 orthonormal, and sets row 2 to their conjugate cross product.
ColourMatrix reunitarised(ColourMatrix u);

}  // namespace quarkline::reference
