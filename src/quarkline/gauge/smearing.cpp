#include "quarkline/gauge/smearing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "quarkline/gauge/descent.hpp"
#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/staple_kernels.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

void require_weight(std::string_view name, double value) {
  if (!(value >= 0) || value > 1) {
    throw InputError(fmt::format("{} must be from 0 to 1, but is {}", name, value));
  }
}

/// Applies one_step(border, links) again and again, to links on the grown lattice.
template <class Options, class OneStep>
GaugeField repeat(const GaugeField& start, const Options& options, const OneStep& one_step) {
  if (options.steps < 0) {
    throw InputError(fmt::format("the number of steps cannot be negative: {}", options.steps));
  }
  if (std::ranges::count(options.directions, true) < 2) {
    throw InputError("smearing needs at least two directions");
  }
  Border border(start.lattice());
  Field u = border.extend(start);
  for (int step = 0; step < options.steps; ++step) {
    u = one_step(border, u);
    start.context().queue().wait();
    start.context().progress("smearing", (step + 1.0) / options.steps);
  }
  return GaugeField(border.crop(u));
}

/// A link of one level of HYP smearing, whose staples keep out of the directions that the levels
/// around it use. An APE step is a single level.
struct Decorated {
  int mu;
  Directions open;  ///< The directions of its staples.
  bool operator==(const Decorated&) const = default;
};

/// The given links, made of the levels with the remaining weights.
Field decorate(Border& border, const Field& u, const std::vector<Decorated>& wanted,
               std::span<const double> alphas, Su3Projection projection) {
  const bool innermost = alphas.size() == 1;
  std::vector<Decorated> parts;
  const auto column_of = [&](const Decorated& part) {
    if (innermost) return part.mu;
    if (!std::ranges::contains(parts, part)) parts.push_back(part);
    return static_cast<int>(std::ranges::find(parts, part) - parts.begin());
  };
  SumStaples kernel{.links = u.view(), .link_weight = 1 - alphas[0]};
  for (int column = 0; const auto& [mu, open] : wanted) {
    StapleRecipe& recipe = kernel.recipes.at(column++);
    recipe.mu = mu;
    for (int nu = 0; nu < dimensions; ++nu) {
      if (!open[nu]) continue;
      Directions rest = open;
      rest[nu] = false;
      recipe.add({nu, column_of({nu, rest}), column_of({mu, rest})});
    }
    kernel.staple_weight = alphas[0] / (2 * recipe.count);
  }
  const Field inner =
      innermost ? u.on(Sites::all) : decorate(border, u, parts, alphas.subspan(1), projection);
  Field smeared =
      Field::uninitialised(u.lattice(), u.shape().with_columns(static_cast<int>(wanted.size())));
  kernel.sides = kernel.middles = {inner.view()};
  kernel.sums = smeared.view();
  launch(smeared, kernel);
  launch(smeared, ProjectToSu3{{}, smeared.view(), projection == Su3Projection::largest_trace});
  border.refresh(smeared);
  return smeared;
}

template <class Options>
GaugeField smear_and_project(const GaugeField& links, const Options& options,
                             std::span<const double> alphas) {
  std::vector<Decorated> wanted;
  for (int mu = 0; mu < dimensions; ++mu) {
    Directions open = options.directions;
    if (std::exchange(open[mu], false)) wanted.push_back({mu, open});
  }
  return repeat(links.copy(), options, [&](Border& border, const Field& u) {
    const auto levels = alphas.first(std::min(alphas.size(), wanted.size() - 1));
    Field smeared = decorate(border, u, wanted, levels, options.projection);
    if (wanted.size() == dimensions) return smeared;
    for (int column = 0; const Decorated& link : wanted) {
      Field replaced = u.slice(link.mu);
      assign(replaced, smeared.slice(column++));
    }
    return u.on(Sites::all);
  });
}

}  // namespace

GaugeField ape_smear(const GaugeField& links, const ApeOptions& options) {
  require_weight("alpha", options.alpha);
  return smear_and_project(links, options, std::array{options.alpha});
}

GaugeField hyp_smear(const GaugeField& links, const HypOptions& options) {
  require_weight("alpha1", options.alpha1);
  require_weight("alpha2", options.alpha2);
  require_weight("alpha3", options.alpha3);
  return smear_and_project(links, options,
                           std::array{options.alpha1, options.alpha2, options.alpha3});
}

GaugeField stout_smear(const GaugeField& links, const StoutOptions& options) {
  require_weight("rho", options.rho);
  if (!std::isfinite(options.epsilon)) throw InputError("the stout epsilon is not finite");
  const Force force{.rectangle = -(1 - options.epsilon) / 12, .directions = options.directions};
  GaugeField smeared =
      repeat(su3_copy(links, "stout smearing"), options, [&](Border& border, const Field& u) {
        return descend(border, u, force, {.force_weight = options.rho});
      });
  for (int mu = 0; mu < dimensions; ++mu) {
    const Field column = smeared.slice(mu);
    if (options.directions[mu]) launch(column, Reunitarise{{}, column.view()});
  }
  return smeared;
}

}  // namespace quarkline
