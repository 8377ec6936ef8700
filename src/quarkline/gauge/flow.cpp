#include "quarkline/gauge/flow.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/gauge/descent_kernels.hpp"
#include "quarkline/gauge/flow_point.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// The scheme damps a mode only while the step times its rate is below 2.51. The fastest rate is 16
/// for Wilson's action, and 64/3 with rectangles.
double longest_step(FlowKind kind) { return kind == FlowKind::wilson ? 0.15 : 0.11; }

FlowOptions checked(const FlowOptions& options) {
  if (!(options.step >= 1e-9) || options.step > longest_step(options.kind)) {
    throw InputError(fmt::format(
        "the step of the {} flow must be from 1e-9 to {}, above which it is unstable, but is {}",
        name(options.kind), longest_step(options.kind), options.step));
  }
  if (options.tolerance && (*options.tolerance < 1e-13 || !std::isfinite(*options.tolerance))) {
    throw InputError(fmt::format("the flow's tolerance must be finite and at least 1e-13, not {}",
                                 *options.tolerance));
  }
  return options;
}

void require_ahead(double now, double time) {
  if (!(time >= now) || time > 1e6) {
    throw InputError(
        fmt::format("the flow time to reach must be from {} to 1e6, not {}", now, time));
  }
}

/// Steps up to a time, and calls after_step() after each.
void flow_until(GradientFlow& flow, const Context& context, double time, const auto& after_step) {
  const double start = flow.time();
  require_ahead(start, time);
  while (flow.time() < time) {
    flow.step(time);
    after_step();
    context.queue().wait();
    context.progress("flow", (flow.time() - start) / (time - start));
  }
}

}  // namespace

struct GradientFlow::State {
  State(const GaugeField& start, const FlowOptions& chosen)
      : options(checked(chosen)),
        border(start.lattice()),
        links(border.extend(su3_copy(start, "the gradient flow"))) {
    // Only the estimate of the error needs all three exponents at once.
    for (int n = 0; n < (options.tolerance ? 3 : 1); ++n) exponents.emplace_back(border.grown());
  }

  Field runge_kutta(double epsilon) {
    const Force force{.rectangle = options.kind == FlowKind::wilson ? 0 : -1.0 / 12,
                      .zeuthen = options.kind == FlowKind::zeuthen};
    const auto x = [&](std::size_t stage) { return exponents[stage % exponents.size()].view(); };
    Field w = descend(border, links, force, {epsilon / 4, 0, {}, x(0)});
    w = descend(border, w, force, {epsilon * 8 / 9, -17.0 / 9, x(0), x(1)});
    return descend(border, w, force,
                   {epsilon * 3 / 4, -1, x(1), options.tolerance ? x(2) : FieldView{}});
  }

  /// Judges the latest step, and chooses the length of the next.
  bool accepts(double epsilon) {
    if (!options.tolerance) return true;
    const StepError kernel{
        {}, {exponents[0].view(), exponents[1].view(), exponents[2].view()}, border.own_box()};
    const double error = std::sqrt(2 * std::ranges::max(reduce(links, kernel)));
    const bool accepted = error <= *options.tolerance;
    const double fitting = 0.9 * epsilon * std::cbrt(*options.tolerance / error);
    // A step that a limit cut short says little about how long the next can be.
    if (!accepted || epsilon >= options.step) {
      options.step = std::min({fitting, 2 * epsilon, longest_step(options.kind)});
    }
    return accepted;
  }

  FlowOptions options;
  Border border;
  Field links;
  std::vector<GeneratorField> exponents;
  long double time = 0;  // So that many steps add up to the round number that they should.
};

GradientFlow::GradientFlow(const GaugeField& links, const FlowOptions& options)
    : state_(std::make_unique<State>(links, options)) {}
GradientFlow::GradientFlow(GradientFlow&&) noexcept = default;
GradientFlow& GradientFlow::operator=(GradientFlow&&) noexcept = default;
GradientFlow::~GradientFlow() = default;

double GradientFlow::time() const { return static_cast<double>(state_->time); }

GaugeField GradientFlow::links() const {
  GaugeField copy(state_->border.crop(state_->links));
  if (copy.overlaps(state_->links)) copy = copy.copy();
  reunitarise(copy);
  return copy;
}

void GradientFlow::step(double limit) {
  if (limit != HUGE_VAL) require_ahead(time(), limit);
  for (bool done = limit == time(); !done;) {
    const bool arrives = limit - time() < state_->options.step * (1 + 1e-6);
    const double epsilon = arrives ? limit - time() : state_->options.step;
    Field next = state_->runge_kutta(epsilon);
    done = state_->accepts(epsilon);
    if (done) {
      state_->links = std::move(next);
      state_->time = arrives ? limit : state_->time + epsilon;
    }
  }
}

void GradientFlow::advance_to(double time) {
  flow_until(*this, state_->links.context(), time, [] {});
}

GaugeField flow(const GaugeField& links, double time, const FlowOptions& options) {
  GradientFlow flowing(links, options);
  flowing.advance_to(time);
  return flowing.links();
}

FlowHistory measure_flow(const GaugeField& links, double time, const FlowOptions& options) {
  GradientFlow flowing(links, options);
  FlowHistory history;
  const auto measure = [&] {
    history.points.push_back(
        flow_point(flowing.time(), flowing.state_->border, flowing.state_->links));
  };
  measure();
  flow_until(flowing, links.context(), time, measure);
  return history;
}

}  // namespace quarkline
