#include "quarkline/hmc/interpolant.hpp"

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <utility>

namespace quarkline::hmc {
namespace {

/// The differences below cancel in about twice as many digits as the approximation has.
using Wide = boost::multiprecision::cpp_bin_float_50;
using WidePolynomial = std::vector<Wide>;

/// Thiele's a_0 + (x - x_0) / (a_1 + (x - x_1) / (a_2 + ...)), from the values at the points.
std::vector<Wide> continued_fraction(const std::vector<Wide>& x, std::vector<Wide> a) {
  for (std::size_t k = 1; k < x.size(); ++k)
    for (std::size_t i = k; i < x.size(); ++i) a[i] = (x[i] - x[k - 1]) / (a[i] - a[k - 1]);
  return a;
}

Polynomial narrowed(const WidePolynomial& wide) {
  Polynomial narrow;
  for (const Wide& coefficient : wide) narrow.push_back(coefficient.convert_to<long double>());
  return narrow;
}

}  // namespace

Quotient interpolate_power(double power, const std::vector<double>& log_points) {
  std::vector<Wide> x;
  std::vector<Wide> values;
  for (const Wide t : log_points) {
    x.emplace_back(exp(t));
    values.emplace_back(exp(power * t));
  }
  const std::vector<Wide> a = continued_fraction(x, values);

  // From the inside out, p / q becomes a_k + (x - x_k) q / p.
  WidePolynomial p(x.size() / 2 + 1);
  WidePolynomial q(p.size());
  p[0] = a.back();
  q[0] = 1;
  for (std::size_t k = x.size() - 1; k-- > 0;) {
    WidePolynomial next(p.size());
    for (std::size_t i = 0; i < p.size(); ++i) {
      next[i] = a[k] * p[i] - x[k] * q[i];
      if (i > 0) next[i] += q[i - 1];
    }
    q = std::exchange(p, next);
  }
  return {narrowed(p), narrowed(q)};
}

}  // namespace quarkline::hmc
