#include "quarkline/gauge/gauge_fixing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/gauge/gauge_fixing_kernels.hpp"
#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/lattice/border.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

void require_sensible(const GaugeFixingOptions& options) {
  if (!(options.tolerance > 0)) {
    throw InputError(
        fmt::format("the tolerance of gauge fixing must be positive, not {}", options.tolerance));
  }
  if (!(options.overrelaxation >= 1) || options.overrelaxation >= 2) {
    throw InputError(fmt::format("the overrelaxation must be from 1 up to 2, but is {}",
                                 options.overrelaxation));
  }
  if (options.max_iterations < 0) throw InputError("max_iterations cannot be negative");
}

Field transform_grown(const Field& links, const Field& g) {
  Field transformed = Field::uninitialised(links.lattice(), links.shape());
  launch(transformed, TransformLinks{{}, links.view(), g.view(), transformed.view()});
  return transformed;
}

}  // namespace

FixedGauge fix_gauge(const GaugeField& links, const GaugeFixingOptions& options) {
  require_sensible(options);
  constexpr int sweeps_between_checks = 10;
  const Context& context = links.context();
  const auto traces = 3 * static_cast<double>(volume(links.lattice().extents()));
  Border border(links.lattice());
  const Field u = border.extend(su3_copy(links, "gauge fixing"));
  Field g = Field::uninitialised(border.grown(), u.shape().with_columns(1));
  launch(g, SetUnitLinks{{}, g.view()});
  const GaugeFunctional functional{{u.view()}, {g.view()}, options.gauge == Gauge::landau ? 4 : 3};

  GaugeFixingReport report;
  while (true) {
    const auto sums = reduce(g, GaugeQuality{{}, functional, border.own_box()});
    report.theta = sums[0] / traces;
    report.functional = sums[1] / (2 * functional.directions * traces);
    report.converged = report.theta <= options.tolerance;
    if (report.converged || report.iterations == options.max_iterations) break;
    context.progress("gauge fixing",
                     std::clamp(std::log(report.theta) / std::log(options.tolerance), 0.0, 1.0));
    const int sweeps = std::min(sweeps_between_checks, options.max_iterations - report.iterations);
    for (int half = 0; half < 2 * sweeps; ++half) {
      launch({border.grown(), half % 2 == 0 ? Sites::even : Sites::odd},
             RelaxGauge{{}, functional, options.overrelaxation});
      border.refresh(g);
    }
    report.iterations += sweeps;
  }
  context.progress("gauge fixing", 1);
  if (!report.converged) {
    context.log(fmt::format("{} gauge was not reached: theta is {:.3g} after {} iterations",
                            name(options.gauge), report.theta, report.iterations));
  }
  return {GaugeField(border.crop(transform_grown(u, g))), border.crop(g), report};
}

GaugeField gauge_transform(const GaugeField& links, const Field& g, Caller caller) {
  require_shape(g, links.lattice(), links.shape().with_columns(1), caller);
  Border border(links.lattice());
  const Field u = border.extend(links);
  return GaugeField(border.crop(transform_grown(u, border.extend(g))));
}

}  // namespace quarkline
