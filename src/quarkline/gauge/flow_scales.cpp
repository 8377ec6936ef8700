#include <algorithm>
#include <span>

#include "quarkline/gauge/flow.hpp"

namespace quarkline {
namespace {

struct ValueAndSlope {
  double value = 0;
  double slope = 0;
};

/// The polynomial through the t^2 E of some points, in Lagrange's form.
ValueAndSlope interpolate(std::span<const FlowPoint> points, double t) {
  ValueAndSlope sum;
  for (const FlowPoint& point : points) {
    ValueAndSlope term{.value = point.t * point.t * point.clover.energy()};
    for (const FlowPoint& other : points) {
      if (&other == &point) continue;
      term.slope = (term.slope * (t - other.t) + term.value) / (point.t - other.t);
      term.value *= (t - other.t) / (point.t - other.t);
    }
    sum.value += term.value;
    sum.slope += term.slope;
  }
  return sum;
}

/// The first time at which reached(t, t^2 E) holds, with a cubic through the nearest points.
std::optional<double> first_time(std::span<const FlowPoint> points, const auto& reached) {
  const auto count = std::min<std::ptrdiff_t>(4, std::ssize(points));
  for (std::ptrdiff_t next = 1; next < std::ssize(points); ++next) {
    const auto nearest =
        points.subspan(std::clamp<std::ptrdiff_t>(next - 2, 0, std::ssize(points) - count), count);
    double before = points[next - 1].t;
    double after = points[next].t;
    if (!reached(after, interpolate(nearest, after))) continue;
    for (int halving = 0; halving < 60; ++halving) {
      const double t = (before + after) / 2;
      (reached(t, interpolate(nearest, t)) ? after : before) = t;
    }
    return after;
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> FlowHistory::t0(double reference) const {
  return first_time(points, [&](double, ValueAndSlope f) { return f.value >= reference; });
}

std::optional<double> FlowHistory::w0(double reference) const {
  const auto squared =
      first_time(points, [&](double t, ValueAndSlope f) { return t * f.slope >= reference; });
  return squared ? std::optional(std::sqrt(*squared)) : std::nullopt;
}

}  // namespace quarkline
