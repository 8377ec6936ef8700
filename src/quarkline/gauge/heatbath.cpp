#include "quarkline/gauge/heatbath.hpp"

#include <fmt/core.h>

#include <bit>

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

/// Calls in a loop all start at sweep 0, and the same random numbers in each would bias the chain.
/// So the links vary the seed, through maxima, which no rank grid changes. Unit links leave it.
std::uint64_t seed_for(const GaugeField& links, const HeatbathOptions& options) {
  if (options.first_sweep > 0) return options.seed;
  constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
  std::uint64_t mark = 0;
  for (const double largest : largest_entry(links)) {
    mark += std::bit_cast<std::uint64_t>(largest) - std::bit_cast<std::uint64_t>(1.0);
    mark *= odd_multiplier;
  }
  return options.seed + mark;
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
  UpdateLinks update{.links = {u.view()}, .beta = options.beta, .seed = seed_for(links, options)};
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
