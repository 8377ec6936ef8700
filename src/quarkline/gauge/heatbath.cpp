#include "quarkline/gauge/heatbath.hpp"

#include <fmt/core.h>

#include "quarkline/gauge/heatbath_kernel.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/border.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

void check(const HeatbathOptions& options) {
  if (!std::isfinite(options.beta) || options.beta < 0) {
    throw InputError(fmt::format("beta must be finite and not negative, but is {}", options.beta));
  }
  if (options.sweeps < 0 || options.overrelaxations < 0 || options.first_sweep < 0) {
    throw InputError("the numbers of sweeps and overrelaxations cannot be negative");
  }
}

void update_all_links(Border& border, const Field& links, UpdateLinks update) {
  for (update.mu = 0; update.mu < dimensions; ++update.mu) {
    Field changed = links.slice(update.mu);
    for (const Sites parity : {Sites::even, Sites::odd}) {
      launch({border.grown(), parity}, update);
      border.refresh(changed);
    }
  }
}

}  // namespace

void heatbath(GaugeField& links, const HeatbathOptions& options) {
  check(options);
  const Context& context = links.context();
  Border border(links.lattice());
  const Field u = border.extend(links);
  UpdateLinks update{.links = {u.view()}, .beta = options.beta, .seed = options.seed};
  for (int sweep = 0; sweep < options.sweeps; ++sweep) {
    update.sweep = static_cast<std::uint32_t>(options.first_sweep) + sweep;
    for (int pass = 0; pass <= options.overrelaxations; ++pass) {
      update.overrelax = pass > 0;
      update_all_links(border, u, update);
    }
    context.queue().wait();
    context.progress("heatbath", (sweep + 1.0) / options.sweeps);
  }
  if (!u.overlaps(links)) assign(links, border.crop(u));
}

}  // namespace quarkline
