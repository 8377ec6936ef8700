#include "quarkline/hmc/rational.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <ranges>
#include <utility>

#include "quarkline/core/error.hpp"
#include "quarkline/hmc/interpolant.hpp"
#include "quarkline/solve/dense.hpp"

// The best approximation is the one whose error ripples are all equally high. This is Maehly's form
// of Remez's iteration, which moves the zeros of the error until they are. Positions are t = log x,
// with the range scaled so that it reaches from -reach to reach.

namespace quarkline {
namespace {

using hmc::Polynomial;
using hmc::Quotient;
using std::numbers::pi;
using Nodes = std::vector<double>;
using ErrorCurve = std::function<double(double t)>;

long double value_of(const Polynomial& p, long double x) {
  long double sum = 0;
  for (const long double coefficient : p | std::views::reverse) sum = sum * x + coefficient;
  return sum;
}

Polynomial derivative_of(const Polynomial& p) {
  Polynomial slope;
  for (std::size_t i = 1; i < p.size(); ++i) slope.push_back(p[i] * static_cast<long double>(i));
  return slope;
}

/// All roots are negative and well apart, so Newton's method meets them in turn from the right.
std::vector<long double> roots_of(const Polynomial& p) {
  const Polynomial slope = derivative_of(p);
  std::vector<long double> roots;
  for (long double x = 0; roots.size() < slope.size(); x *= 1.05L) {
    for (int iteration = 0; iteration < 50; ++iteration) {
      const long double value = value_of(p, x);
      long double deflated = value_of(slope, x);
      for (const long double root : roots) deflated -= value / (x - root);
      x -= value / deflated;
    }
    roots.push_back(x);
  }
  return roots;
}

struct Ripple {
  double t;
  double height;
};

/// One at each end of the range, and one between any two nodes.
std::vector<Ripple> ripples_of(const ErrorCurve& error, const Nodes& nodes, double reach) {
  std::vector<Ripple> ripples{{-reach, error(-reach)}};
  for (std::size_t k = 1; k < nodes.size(); ++k) {
    double left = nodes[k - 1];
    double right = nodes[k];
    for (int cut = 0; cut < 16; ++cut) {
      const double third = (right - left) / 3;
      if (error(left + third) < error(right - third)) {
        left += third;
      } else {
        right -= third;
      }
    }
    ripples.push_back({(left + right) / 2, error((left + right) / 2)});
  }
  ripples.push_back({reach, error(reach)});
  return ripples;
}

/// The error for the square root, which that of any other power follows up to a smooth factor.
ErrorCurve square_root_error(const Nodes& nodes) {
  return [nodes](double t) {
    double product = 1;
    for (const double node : nodes) product *= std::tanh(std::abs(t - node) / 4);
    return product;
  };
}

/// One Newton step toward equal heights, with the derivatives of square_root_error().
void move_nodes(Nodes& nodes, const std::vector<Ripple>& ripples) {
  const int count = static_cast<int>(ripples.size());
  // The last unknown is the common height.
  const auto slope = [&](int j, int k) {
    return k == count - 1 ? 1 : 0.5 / std::sinh((ripples[j].t - nodes[k]) / 2);
  };
  const auto transposed =
      DenseMatrix::from(count, count, [&](int k, int j) { return slope(j, k); });
  const auto heights =
      DenseMatrix::from(count, 1, [&](int j, int) { return std::log(ripples[j].height); });
  const DenseMatrix move =
      solve_hermitian(transposed * DenseMatrix::from(count, count, slope), transposed * heights);

  double damping = 1;
  for (int k = 0; k + 1 < count; ++k) {
    const double room = std::min(nodes[k] - ripples[k].t, ripples[k + 1].t - nodes[k]);
    damping = std::min(damping, 0.7 * room / std::abs(move(k, 0)));
  }
  for (int k = 0; k + 1 < count; ++k) nodes[k] += damping * move(k, 0).real();
}

/// Returns the height of the highest ripple.
double level_ripples(Nodes& nodes, double reach,
                     const std::function<ErrorCurve(const Nodes&)>& error_for) {
  constexpr int most_moves = 100;
  for (int moves = 0;; ++moves) {
    const std::vector<Ripple> ripples = ripples_of(error_for(nodes), nodes, reach);
    const auto [low, high] = std::ranges::minmax(ripples, {}, &Ripple::height);
    if (high.height < std::max(1.002 * low.height, 1e-15) || moves == most_moves)
      return high.height;
    move_nodes(nodes, ripples);
  }
}

Rational best_of_degree(int degree, double power, double lower, double upper) {
  const double reach = std::log(upper / lower) / 2;
  Nodes nodes;
  for (int k = 0; k <= 2 * degree; ++k)
    nodes.push_back(-reach * std::cos(pi * (k + 0.5) / (2 * degree + 1)));
  level_ripples(nodes, reach, square_root_error);

  Quotient r;
  Rational best{.error = level_ripples(nodes, reach, [&](const Nodes& at) -> ErrorCurve {
                  r = hmc::interpolate_power(power, at);
                  return [&](long double t) {
                    const long double x = std::exp(t);
                    const long double value = value_of(r.numerator, x) / value_of(r.denominator, x);
                    return static_cast<double>(std::abs(value * std::exp(-power * t) - 1));
                  };
                })};

  const double centre = std::sqrt(lower) * std::sqrt(upper);
  const double scale = std::pow(centre, power);
  best.constant = scale * static_cast<double>(r.numerator.back() / r.denominator.back());
  const Polynomial slope = derivative_of(r.denominator);
  for (const long double pole : roots_of(r.denominator)) {
    const long double residue = value_of(r.numerator, pole) / value_of(slope, pole);
    best.residues.push_back(scale * centre * static_cast<double>(residue));
    best.shifts.push_back(-centre * static_cast<double>(pole));
  }
  return best;
}

double arithmetic_geometric_mean(double a, double b) {
  for (int step = 0; step < 12; ++step) b = std::sqrt(b * std::exchange(a, (a + b) / 2));
  return a;
}

/// From the error 4 sin(pi power) q^(2n + 1), where q is the elliptic nome of the range.
int expected_degree(double power, double ratio, double tolerance) {
  const double log_nome = -pi * arithmetic_geometric_mean(1, std::sqrt(ratio)) /
                          arithmetic_geometric_mean(1, std::sqrt(1 - ratio));
  const double nodes = std::log(tolerance / (4 * std::sin(pi * std::abs(power)))) / log_nome;
  return std::max(static_cast<int>(std::ceil((nodes - 1) / 2 - 0.1)), 1);
}

}  // namespace

double Rational::operator()(double x) const {
  double sum = constant;
  for (std::size_t k = 0; k < shifts.size(); ++k) sum += residues[k] / (x + shifts[k]);
  return sum;
}

Rational rational_power(double power, double lower, double upper, double tolerance) {
  constexpr double widest = 1e14;
  if (std::isnan(power) || std::abs(power) < 1e-3 || std::abs(power) > 0.999)
    throw InputError(fmt::format("the size of the power must be from 0.001 to 0.999: {}", power));
  if (!std::isnormal(upper / lower) || lower <= 0 || upper <= lower || upper > widest * lower) {
    throw InputError(fmt::format("a range needs 0 < lower < upper <= {:g} lower, but is {} to {}",
                                 widest, lower, upper));
  }
  if (std::isnan(tolerance) || tolerance < 1e-13 || tolerance >= 1)
    throw InputError(fmt::format("the tolerance must be from 1e-13 to 1, not {}", tolerance));
  // On a narrower range, one more pole could take the error below rounding.
  upper = std::max(upper, 2 * lower);
  const int expected = expected_degree(power, lower / upper, tolerance);
  for (int degree = expected; degree < expected + 4; ++degree) {
    Rational best = best_of_degree(degree, power, lower, upper);
    if (best.error > tolerance) continue;
    best.error += std::numeric_limits<double>::epsilon() * best.constant / std::pow(lower, power);
    return best;
  }
  throw Error(fmt::format("found no approximation of x^{} from {} to {}", power, lower, upper));
}

}  // namespace quarkline
