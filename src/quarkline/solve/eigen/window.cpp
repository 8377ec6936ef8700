#include "quarkline/solve/eigen/window.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace quarkline {
namespace {

using std::numbers::pi;

double eigenvalue_at(double angle, double top) { return top * std::pow(std::sin(angle / 2), 2); }

/// By the power method, and so from below.
double largest_eigenvalue(const LinearOperator& op, const Field& noise) {
  Field v = noise.slice(0).copy();
  double norm = norms(v)[0];
  for (int i = 0; i < 25 && norm > 0; ++i) {
    axpby(1 / norm, v, 0, v);
    v = op(v);
    norm = norms(v)[0];
  }
  return norm;
}

/// Counts eigenvalues by the kernel polynomial method (Weisse et al., 2006), from the means of
/// T_k(X) over the spectrum.
class EigenvalueCounter {
 public:
  EigenvalueCounter(const LinearOperator& op, const Field& noise, double top)
      : recurrence_(op, {0, top}, noise.copy()),
        sums_(op.lattice(), noise.columns(), Overlap::per_column) {
    const std::vector<double> squares = norm2(noise);
    noise_norm2_ = std::reduce(squares.begin(), squares.end());
  }

  /// Returns false if the moments grow, since the spectrum is not between 0 and the top.
  [[nodiscard]] bool extend_to(int order) {
    while (std::ssize(moments_) <= order) {
      recurrence_.step(&sums_);
      double product = 0;
      double square = 0;
      const std::vector<double> sums = sums_.read();
      for (std::size_t i = 0; i < sums.size(); i += Overlap::per_column) {
        product += sums[i] / noise_norm2_;
        square += sums[i + 2] / noise_norm2_;
      }
      if (!(square < 1.1)) return false;
      // T_(2k+1) = 2 T_k T_(k+1) - T_1, and T_(2k) = 2 T_k^2 - 1.
      moments_.push_back(moments_.size() == 1 ? product : 2 * product - moments_[1]);
      moments_.push_back(2 * square - 1);
    }
    return true;
  }

  /// Below which this share of the eigenvalues lies, blurred by about pi over the order.
  [[nodiscard]] double angle_of(double share) const {
    double low = 0;
    double high = pi;
    for (int i = 0; i < 24; ++i)
      (share_below((low + high) / 2) < share ? low : high) = (low + high) / 2;
    return high;
  }

  [[nodiscard]] double share_below(double angle) const {
    const double n = static_cast<double>(moments_.size()) + 1;
    double share = angle / pi;
    for (int k = 1; k < std::ssize(moments_); ++k) {
      const double jackson =
          ((n - k) * std::cos(pi * k / n) + std::sin(pi * k / n) / std::tan(pi / n)) / n;
      share += jackson * moments_[k] * 2 * std::sin(k * angle) / (k * pi);
    }
    return share;
  }

 private:
  ChebyshevRecurrence recurrence_;
  DeviceSums sums_;
  double noise_norm2_ = 0;
  std::vector<double> moments_{1};
};

std::optional<Window> window_below(double top, const LinearOperator& op, const Field& noise,
                                   double dimension, double count) {
  constexpr int highest_order = 1 << 14;
  EigenvalueCounter counter(op, noise, top);
  for (int order = 64;; order *= 2) {
    if (!counter.extend_to(order)) return std::nullopt;
    const double blur = pi / order;
    const double first = counter.angle_of(0.5 / dimension);
    const double last = counter.angle_of(count / dimension);
    // One degenerate value never looks wider than the blur, so a small blur is enough as well.
    const bool resolved = last - first > 8 * blur || last > 100 * blur;
    // Zero modes meet neither test, but a few values below a wide gap need no resolving.
    const auto values_below = [&](double angle) {
      return dimension * counter.share_below(std::min(angle, pi));
    };
    const double cluster = values_below(last + 4 * blur);
    const bool isolated = cluster < count + 32 && values_below(last + 20 * blur) < cluster + 0.5;
    if (resolved || isolated || order == highest_order)
      return Window{.top = top, .bottom = std::max(first - blur, 0.0), .edge = last + 2 * blur};
  }
}

}  // namespace

bool Window::narrow() const { return edge < pi / 2; }

DampedInterval Window::damped() const { return {eigenvalue_at(edge, top), top}; }

int Window::degree() const {
  // The lowest eigenvalue then gains cosh(6), or 200. More would drown the others in its rounding.
  constexpr double exponent = 6;
  const double lower = damped().lower;
  const double lowest = 1 + 2 * (lower - eigenvalue_at(bottom, top)) / (top - lower);
  return static_cast<int>(exponent / std::acosh(lowest)) | 1;
}

Window find_window(const LinearOperator& op, const Field& noise, double dimension, double count) {
  const double largest = largest_eigenvalue(op, noise);
  if (largest == 0) return {.edge = pi};
  for (const double margin : {1.06, 1.2, 2.0}) {
    if (const auto window = window_below(margin * largest, op, noise, dimension, count))
      return *window;
  }
  throw InputError(
      "the operator is said to be positive, but has a negative eigenvalue or is not finite");
}

}  // namespace quarkline
