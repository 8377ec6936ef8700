#include "quarkline/force/gauge_action.hpp"

#include <fmt/core.h>

#include "quarkline/force/gauge_force.hpp"
#include "quarkline/force/loop_list.hpp"
#include "quarkline/gauge/loop_force.hpp"
#include "quarkline/gauge/unitarity.hpp"

namespace quarkline {
namespace {

void require_finite_weights(const GaugeAction& action) {
  const auto* w = std::get_if<LoopWeights>(&action.weights);
  const double sum = w == nullptr ? 1 : w->plaquette + w->rectangle + w->parallelogram;
  if (!std::isfinite(action.beta * sum))
    throw InputError("beta and the weights of a gauge action must be finite");
}

}  // namespace

LoopWeights one_loop_weights(double u0, int hisq_flavours) {
  if (!std::isfinite(u0) || u0 <= 0 || hisq_flavours < 0) {
    throw InputError(fmt::format(
        "the one-loop action needs a positive u0 and no fewer than 0 flavours, not {} and {}", u0,
        hisq_flavours));
  }
  return {.rectangle = -(1 - (0.6264 - 1.1746 * hisq_flavours) * std::log(u0)) / (20 * u0 * u0),
          .parallelogram = (0.0433 - 0.0156 * hisq_flavours) * std::log(u0) / (u0 * u0)};
}

double gauge_action(const GaugeField& links, const GaugeAction& action) {
  require_finite_weights(action);
  if (const auto* loops = std::get_if<LoopList>(&action.weights))
    return action.beta * sum_over_loops(links, *loops);
  return gauge_action(links, action.beta, std::get<LoopWeights>(action.weights));
}

Field gauge_force(const GaugeField& links, const GaugeAction& action) {
  require_finite_weights(action);
  Border border(links.lattice());
  return unchecked_gauge_force(border, su3_copy(links, "the gauge force"), action);
}

Field unchecked_gauge_force(Border& border, const GaugeField& links, const GaugeAction& action) {
  const Field u = border.extend(links);
  if (const auto* loops = std::get_if<LoopList>(&action.weights))
    return force_of_loops(border, u, action.beta, *loops);
  const auto [plaquette, rectangle, parallelogram] = std::get<LoopWeights>(action.weights);
  const double scale = action.beta / 3;
  return border.crop(loop_force(u, {scale * plaquette, scale * rectangle, scale * parallelogram}));
}

}  // namespace quarkline
