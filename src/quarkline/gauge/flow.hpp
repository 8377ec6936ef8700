#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "quarkline/gauge/observables.hpp"

namespace quarkline {

/// The action whose gradient the links follow. Zeuthen's flow is Symanzik's, with its remaining
/// errors of order a^2 removed.
enum class FlowKind : std::uint8_t { wilson, symanzik, zeuthen };
inline constexpr std::array all_flow_kinds{FlowKind::wilson, FlowKind::symanzik, FlowKind::zeuthen};

constexpr std::string_view name(FlowKind kind) {
  return std::array{"wilson", "symanzik", "zeuthen"}.at(static_cast<std::size_t>(kind));
}

struct FlowOptions {
  FlowKind kind = FlowKind::wilson;
  /// Steps at which the integrator is unstable are refused: over 0.15 for Wilson, else over 0.11.
  double step = 0.02;
  /// If given, `step` is only the first. Each is then as long as keeps its error in every link
  /// below this bound, as estimated by a second-order step.
  std::optional<double> tolerance;
};

struct FlowHistory;

/// Links that flow, by Luescher's third-order Runge-Kutta scheme.
class GradientFlow {
 public:
  explicit GradientFlow(const GaugeField& links, const FlowOptions& options = {});
  GradientFlow(GradientFlow&&) noexcept;
  GradientFlow& operator=(GradientFlow&&) noexcept;
  ~GradientFlow();

  [[nodiscard]] double time() const;
  /// A copy of the links at this time.
  [[nodiscard]] GaugeField links() const;

  /// Takes one step, which is shortened if it would pass the limit.
  void step(double limit = HUGE_VAL);
  void advance_to(double time);

 private:
  friend FlowHistory measure_flow(const GaugeField& links, double time, const FlowOptions& options);

  struct State;
  std::unique_ptr<State> state_;
};

/// The links at a flow time.
GaugeField flow(const GaugeField& links, double time, const FlowOptions& options = {});

struct FlowPoint {
  double t = 0;
  Plaquette plaquette;
  CloverObservables clover;
};

/// The scales are interpolated, and absent if the flow did not get that far.
struct FlowHistory {
  std::vector<FlowPoint> points;

  /// The first t at which t^2 E is the reference value.
  [[nodiscard]] std::optional<double> t0(double reference = 0.3) const;
  /// The square root of the first t at which t d(t^2 E)/dt is the reference value.
  [[nodiscard]] std::optional<double> w0(double reference = 0.3) const;
};

/// Flows up to a time, and measures at the start and after every step.
FlowHistory measure_flow(const GaugeField& links, double time, const FlowOptions& options = {});

}  // namespace quarkline
