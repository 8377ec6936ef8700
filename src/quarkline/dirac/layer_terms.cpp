#include "quarkline/dirac/layer_terms.hpp"

#include <fmt/core.h>

namespace quarkline {
namespace {

void check_coefficients(std::string_view what, const SliceCoefficients& values, int ls) {
  if (values.size() != 1 && std::ssize(values) != ls) {
    throw InputError(fmt::format("{} has {} values, but needs one, or one for each of {} slices",
                                 what, values.size(), ls));
  }
  for (const std::complex<double> value : values) {
    if (!std::isfinite(std::abs(value))) throw InputError(fmt::format("{} must be finite", what));
  }
}

LayerMatrix on_each_slice(const SliceCoefficients& values, int ls) {
  return LayerMatrix::diagonal(values.size() == 1 ? SliceCoefficients(ls, values[0]) : values);
}

/// (K psi)_s = P- psi_{s+1} + P+ psi_{s-1}, with a factor -mass from one wall to the other.
LayerMatrix fifth_hop(int ls, double mass) {
  LayerMatrix k(ls, ls);
  for (int s = 0; s < ls; ++s) {
    const int next = (s + 1) % ls;
    k(Chirality::negative, s, next) = k(Chirality::positive, next, s) = next == 0 ? -mass : 1;
  }
  return k;
}

}  // namespace

LayerTerms doublet_terms(const Context& context, double diagonal, double mu, double epsilon,
                         bool has_clover) {
  LayerMatrix t(2, 2);
  for (const Chirality chi : both_chiralities) {
    const std::complex<double> twist(0, chi == Chirality::positive ? mu : -mu);
    t(chi, 0, 0) = twist;
    t(chi, 1, 1) = -twist;
    t(chi, 0, 1) = t(chi, 1, 0) = -epsilon;
  }
  // T^2 = epsilon^2 - mu^2, so 1 / (C + T) = (C - T) / (C^2 + mu^2 - epsilon^2).
  if (has_clover) return {{context, t}, LayerMixer(context, -1.0 * t)};
  const LayerMatrix a = diagonal * LayerMatrix::identity(2) + t;
  LayerTerms terms{{context, a}};
  if (const auto inverse = a.inverse()) terms.inverse.emplace(context, *inverse);
  return terms;
}

void check_slices(int ls, const SliceCoefficients& b, const SliceCoefficients& c) {
  if (ls < 2 || ls > max_ls || ls % 2 != 0)
    throw InputError(fmt::format("Ls must be even, and from 2 to {}, not {}", max_ls, ls));
  check_coefficients("b", b, ls);
  check_coefficients("c", c, ls);
}

// With Dw = 4 - M5 - H/2, the operator (b Dw + 1) + (c Dw - 1) K is A - H B / 2.
void add_fifth_dimension(DiracData& action, const Context& context,
                         const DomainWallOptions& options) {
  const int ls = options.ls;
  check_slices(ls, options.b, options.c);
  const LayerMatrix one = LayerMatrix::identity(ls);
  const LayerMatrix k = fifth_hop(ls, options.mass);
  const LayerMatrix c = on_each_slice(options.c, ls);
  const LayerMatrix before_hop = on_each_slice(options.b, ls) + c * k;
  const LayerMatrix a = (4 - options.m5) * before_hop + one - k;

  // The source is (1 - c Dw) times P+ e on the first slice and P- e on the last.
  const LayerMatrix on_walls = chiral_halves(ls, 0, ls - 1).adjoint();
  action.layered = LayerTerms{{context, a}};
  action.walls = FifthDimension{.before_hop{context, before_hop},
                                .source_at_site{context, (one - (4 - options.m5) * c) * on_walls},
                                .source_before_hop{context, 0.5 * c * on_walls}};
  if (const auto inverse = a.inverse()) {
    action.layered->inverse.emplace(context, *inverse);
    action.walls->before_hop_over_diagonal.emplace(context, before_hop * *inverse);
  }
}

LayerMatrix chiral_halves(int layers, int positive_from, int negative_from) {
  LayerMatrix halves(1, layers);
  halves(Chirality::positive, 0, positive_from) = 1;
  halves(Chirality::negative, 0, negative_from) = 1;
  return halves;
}

}  // namespace quarkline
