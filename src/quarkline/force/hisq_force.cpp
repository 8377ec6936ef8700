#include "quarkline/force/hisq_force.hpp"

#include <fmt/core.h>

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/force/hisq_derivative.hpp"

namespace quarkline {
namespace {

/// Only compressed links keep their coefficient apart.
bool may_have_epsilon(const DiracData& action, double naik_epsilon) {
  const double coefficient = action.naik.value().unit() * fixed_point_one;
  return action.format == LinkFormat::full ||
         std::abs(coefficient - hisq_second_level(naik_epsilon).naik) < 1e-14;
}

}  // namespace

struct HisqForce::Parts {
  Parts(const GaugeField& thin, const BoundaryPhases& boundary)
      : border(thin.lattice()), links(border, thin, boundary), derivative(border, thin.lattice()) {}

  Border border;
  HisqLinks links;
  HisqDerivative derivative;
};

HisqForce::HisqForce(const GaugeField& links, const HisqForceOptions& options)
    : lattice_(links.lattice()), filter_(options.filter) {
  if (!std::isfinite(filter_) || filter_ < 0)
    throw InputError(fmt::format("the filter is {}, but must be finite and not negative", filter_));
  parts_ = std::make_unique<Parts>(links, options.boundary);
}

HisqForce::HisqForce(HisqForce&& other) noexcept = default;
HisqForce& HisqForce::operator=(HisqForce&& other) noexcept = default;
HisqForce::~HisqForce() = default;

void HisqForce::add_normal(double weight, const Field& x, const Dirac& dirac, double naik_epsilon,
                           Caller caller) {
  const FieldShape shape{FieldKind::colour_vector, Precision::f64, Sites::even, x.columns()};
  require_shape(x, lattice_, shape, caller);
  const DiracData& action = dirac.stencil().action();
  if (!action.naik || dirac.lattice() != lattice_)
    throw InputError(located("a HISQ term needs a HISQ operator on the force's lattice", caller));
  if (!std::isfinite(weight + naik_epsilon))
    throw InputError("the weight and the Naik epsilon of a HISQ term must be finite");
  if (!may_have_epsilon(action, naik_epsilon)) {
    throw InputError(located(
        fmt::format("the operator of a HISQ term does not have the Naik epsilon {}", naik_epsilon),
        caller));
  }
  std::vector<Pole> poles;
  poles.reserve(x.columns());
  for (int c = 0; c < x.columns(); ++c) poles.push_back({weight, x.slice(c)});
  parts_->derivative.add_normal(poles, dirac, naik_epsilon);
}

Field HisqForce::finish() { return parts_->derivative.force(parts_->links.stages(), filter_); }

}  // namespace quarkline
