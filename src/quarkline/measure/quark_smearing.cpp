#include "quarkline/measure/quark_smearing.hpp"

#include <fmt/core.h>

#include <cmath>

#include "quarkline/gauge/transport.hpp"
#include "quarkline/lattice/device_table.hpp"
#include "quarkline/lattice/halo_plan.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/time_slices.hpp"
#include "quarkline/lattice/traversal.hpp"
#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/profile.hpp"
#include "quarkline/measure/quark_smearing_kernels.hpp"

namespace quarkline {
namespace {

constexpr double widest_smearing = 100;
constexpr int most_smearing_steps = 100000;

/// width^2, in units of the Laplacian's spacing.
double squared_width(const GaussianSmearing& smearing, FieldKind kind) {
  return smearing.width * smearing.width / (kind == FieldKind::colour_vector ? 4 : 1);
}

GaugeField with_spatial_phases(const GaugeField& links, const BoundaryPhases& boundary) {
  GaugeField phased = links.copy();
  for (int mu = 0; mu < time_direction; ++mu) {
    if (boundary[mu] == 1.0) continue;
    const int last = links.lattice().extents()[mu] - 1;
    Field along = phased.slice(mu);
    Profile(links.lattice())
        .times(mu, [&](int x) { return x == last ? boundary[mu] : 1.0; })
        .multiply(along);
  }
  return phased;
}

Buffer slice_norms(const Field& fermion) {
  std::vector<double> norms(fermion.lattice().extents()[time_direction]);
  for (std::size_t i = 0; const double norm : norm2_by_time_slice(fermion))
    norms[i++ % norms.size()] += norm;
  return device_table(fermion.context(), norms);
}

/// Runs SpatialHop, with its halos, on fields like a given one and zero on the same time slices.
class SpatialHops {
 public:
  SpatialHops(GaugeField links, const Field& like)
      : links_(std::move(links)), behind_(links_behind(links_, 1)), norms_(slice_norms(like)) {
    const Directions& split = like.lattice().geometry().partitioned();
    if (!split[0] && !split[1] && !split[2]) return;
    order_.emplace(like.lattice(), 1, Sweep{});
    plan_.emplace(like.lattice(), HaloShape{.record_bytes = 16 * components(like.shape().kind),
                                            .columns = like.columns(),
                                            .directions = {true, true, true, false}});
  }

  /// out = keep kept + hop H in, where H hops along one axis, or by default along all three.
  void apply(Field& out, double keep, const Field& kept, double hop, const Field& in,
             std::optional<int> axis = {}) {
    const FieldKind kind = in.shape().kind;
    SpatialHop kernel{kind,       links_.view(),    behind_.view(),      norms_.data<double>(),
                      out.view(), in.view(),        kept.view(),         keep,
                      hop,        axis.value_or(0), axis.value_or(2) + 1};
    if (!plan_) return launch(out, kernel);
    for (const Sites parity : {Sites::even, Sites::odd}) {
      const Sites other = opposite(parity);
      kernel.halo = {};
      plan_->run(
          [&](const HaloView& outgoing) {
            launch({in.on(other), order_->boundary(other)},
                   PackSpatialFaces{kind, in.view(), outgoing});
          },
          [&] { launch({out.on(parity), order_->interior(parity)}, kernel); },
          [&](const HaloView& incoming) {
            kernel.halo = incoming;
            launch({out.on(parity), order_->boundary(parity)}, kernel);
          });
    }
  }

 private:
  GaugeField links_;
  GaugeField behind_;
  Buffer norms_;
  std::optional<Traversal> order_;
  std::optional<HaloPlan> plan_;
};

}  // namespace

int smearing_steps(const GaussianSmearing& smearing, FieldKind kind) {
  if (std::isnan(smearing.width) || smearing.width <= 0 || smearing.width > widest_smearing) {
    throw InputError(fmt::format("the width of a smearing is above 0 and at most {}, not {}",
                                 widest_smearing, smearing.width));
  }
  const auto steps_at = [&](double rate) {
    return std::max(static_cast<int>(std::ceil(rate * squared_width(smearing, kind))), 1);
  };
  const int steps = smearing.steps.value_or(steps_at(2));
  // With fewer, each step would amplify the roughest modes.
  if (steps < steps_at(1.5) || steps > most_smearing_steps) {
    throw InputError(fmt::format("a smearing of width {} is stable with {} to {} steps, not {}",
                                 smearing.width, steps_at(1.5), most_smearing_steps, steps));
  }
  return steps;
}

Field gaussian_smear(const GaugeField& links, const Field& fermion,
                     const GaussianSmearing& smearing, Caller caller) {
  require_fermion(fermion, caller);
  require_shape(fermion, links.lattice(), fermion.shape(), caller);
  const int steps = smearing_steps(smearing, fermion.shape().kind);
  const double weight = squared_width(smearing, fermion.shape().kind) / (4 * steps);

  SpatialHops hops(with_spatial_phases(links, smearing.boundary), fermion);
  Field psi = fermion.copy();
  Field next = fermion.copy();
  std::optional<Field> halfway;
  if (is_staggered(fermion)) halfway = fermion.copy();
  for (int step = 0; step < steps; ++step) {
    if (halfway) {
      // The Laplacian over two sites is the sum over axes of H_mu^2 - 4.
      for (int mu = 0; mu < time_direction; ++mu) {
        hops.apply(*halfway, 0, psi, 1, psi, mu);
        hops.apply(next, mu == 0 ? 1 - 12 * weight : 1, mu == 0 ? psi : next, weight, *halfway, mu);
      }
    } else {
      hops.apply(next, 1 - 6 * weight, psi, weight, psi);
    }
    std::swap(psi, next);
    fermion.context().progress("smearing", (step + 1.0) / steps);
  }
  return psi;
}

}  // namespace quarkline
