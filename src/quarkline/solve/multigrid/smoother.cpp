#include "quarkline/solve/multigrid/smoother.hpp"

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/lattice/block_blas.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/multigrid/polynomial.hpp"
#include "quarkline/solve/multigrid/spinor_kernels.hpp"
#include "quarkline/solve/reliable.hpp"

namespace quarkline {
namespace {

SmootherState state_of(const Field& scaled, const DeviceSums& of_source) {
  return {scaled.precision(), scaled.view(),
          reinterpret_cast<const OverlapSums*>(of_source.data())};
}

}  // namespace

Smoother::Smoother(const Dirac& dirac, int degree, const Field& noise)
    : dirac_(dirac), precision_(cheapest_precision(dirac.lattice().context())) {
  const Field powers =
      Field::uninitialised(noise.lattice(), noise.shape().with_columns(degree + 2));
  for (int j = 0; j < powers.columns(); ++j) {
    Field power = powers.slice(j);
    j == 0 ? assign(power, noise) : step(power, 1, powers.slice(j - 1), 0, nullptr);
  }
  polynomial_ = fit_polynomial(inner_products(powers, powers));
}

void Smoother::improve(Field& x, const Field& source) const {
  const DeviceSums of_source(x.lattice(), x.columns(), Overlap::per_column);
  const Field y = apply(polynomial_, source, of_source);
  launch(y, SmootherFinish{state_of(y, of_source), x.view()});
}

void Smoother::relax(Field& vectors) const {
  const DeviceSums of_source(vectors.lattice(), vectors.columns(), Overlap::per_column);
  assign(vectors, apply(residual_polynomial(polynomial_), vectors, of_source));
}

void Smoother::step(Field& out, double a, const Field& in, double b, const Field* r) const {
  Stencil& stencil = dirac_.stencil();
  const DiracData& action = stencil.action();
  const double c = action.hop_coefficient();
  const SiteFactor inverse =
      SiteFactor::inverse(action.diagonal, action.clover, action.twist).value();
  Field between = Field::uninitialised(in.lattice(), in.shape().with(Sites::odd));
  stencil.apply(between, in, Dagger::no, {.hop = c, .on_hop = inverse});
  stencil.apply(out, between, Dagger::no, {.hop = a * c, .on_hop = inverse, .x = r, .on_x = {b}});
}

Field Smoother::apply(std::span<const double> p, const Field& source,
                      const DeviceSums& of_source) const {
  const Field r = Field::uninitialised(source.lattice(), source.shape().with(precision_));
  Field y = Field::uninitialised(r.lattice(), r.shape());
  Field spare = Field::uninitialised(r.lattice(), r.shape());
  Overlap{&source, &of_source}.compute(source);
  launch(r, SmootherStart{state_of(r, of_source), source.view()});
  apply_polynomial(p, y, spare, r, [&](Field& out, double a, const Field& in, double b) {
    step(out, a, in, b, &r);
  });
  return y;
}

}  // namespace quarkline
