#include "quarkline/force/hisq_force.hpp"

#include <fmt/core.h>

#include "quarkline/force/hisq_derivative.hpp"
#include "quarkline/force/hisq_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// The staggered signs around a plaquette multiply to -1.
constexpr Fattening for_signed_links(Fattening c) {
  c.c3 = -c.c3;
  c.c7 = -c.c7;
  return c;
}

}  // namespace

HisqForce::HisqForce(const GaugeField& links, const HisqForceOptions& options)
    : links_(links.copy()),
      filter_(options.filter),
      derivative_(std::make_shared<HisqDerivative>(links.lattice())) {
  if (!std::isfinite(filter_) || filter_ < 0)
    throw InputError(fmt::format("the filter is {}, but must be finite and not negative", filter_));
  ApplyFermionPhases kernel{.links = links_.view()};
  for (int mu = 0; mu < dimensions; ++mu) {
    const std::complex<double> phase = options.boundary.at(mu);
    if (!(std::abs(std::abs(phase) - 1) < 1e-13))
      throw InputError("the HISQ force needs boundary phases of modulus 1, and no open boundary");
    kernel.phases.at(mu) = {phase.real(), phase.imag()};
  }
  launch(links_, kernel);
}

void HisqForce::add_normal(double weight, const Field& x, const Dirac& dirac, double naik_epsilon,
                           Caller caller) {
  const FieldShape shape{FieldKind::colour_vector, Precision::f64, Sites::even, x.columns()};
  require_shape(x, links_.lattice(), shape, caller);
  if (!dirac.is_staggered() || dirac.lattice() != links_.lattice())
    throw InputError(located("a HISQ term needs a HISQ operator on the force's lattice", caller));
  if (!std::isfinite(weight + naik_epsilon))
    throw InputError("the weight and the Naik epsilon of a HISQ term must be finite");
  // The change is 2 weight Re (D x)^+ dD x.
  const Fattening own = hisq_second_level(naik_epsilon);
  const HopWeights weights{.fat = -2 * weight,
                           .three_hops = -2 * weight * own.naik,
                           .one_hop = -2 * weight * (own.c1 - hisq_second_level(0).c1)};
  for (int c = 0; c < x.columns(); ++c) {
    const Field whole = derivative_->add(weights);
    Field even = whole.on(Sites::even);
    Field odd = whole.on(Sites::odd);
    assign(even, x.slice(c));
    dirac.hop(odd, even, Dagger::no, caller);
  }
}

Field HisqForce::finish() {
  constexpr Fattening first_level = for_signed_links(fat7);
  Border& border = derivative_->border();
  const GaugeField v(border.crop(fatten(border, border.extend(links_), first_level)));
  GaugeField w = v.copy();
  project_to_u3(w);
  return derivative_->force({links_, first_level, v, w, for_signed_links(hisq_second_level(0))},
                            filter_);
}

}  // namespace quarkline
