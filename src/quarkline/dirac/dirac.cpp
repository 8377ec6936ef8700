#include "quarkline/dirac/dirac.hpp"

#include "quarkline/dirac/blocks.hpp"
#include "quarkline/dirac/forms.hpp"
#include "quarkline/lattice/blas.hpp"

namespace quarkline {
namespace {

LinearOperator::Traits traits_of(const Stencil& stencil) {
  const DiracData& action = stencil.action();
  const Lattice& lattice = stencil.lattice();
  return {.kind = action.kind(),
          .positive = action.family == HopFamily::laplacian,
          .replayable = lattice.context().network().local() && !lattice.geometry().has_halos(),
          .layers = action.layers(),
          .needs_normal_equations = action.twist != 0 || action.layered,
          .open_in_time = action.open_time};
}

void require_parity(Sites sites, const Caller& caller) {
  if (sites == Sites::all)
    throw InputError(located("this needs even or odd sites, not all", caller));
}

void require_reducible(const Dirac& dirac) {
  if (!dirac.reducible()) {
    throw InputError(
        "the operator's site-diagonal part is singular or nearly so, which rules out its even-odd "
        "form");
  }
}

}  // namespace

Dirac::Dirac(const std::shared_ptr<Stencil>& stencil)
    : LinearOperator(stencil->lattice(), traits_of(*stencil), full_form(stencil)),
      stencil_(stencil) {}

void Dirac::hop(Field& out, const Field& in, Dagger dagger, Caller caller) const {
  require_parity(in.sites(), caller);
  require_shape(in, lattice(), shape(in.precision(), in.columns()).with(in.sites()), caller);
  require_shape(out, lattice(), in.shape().with(opposite(in.sites())), caller);
  stencil_->apply(out, in, dagger, {});
}

LinearOperator Dirac::schur(Sites parity, Caller caller) const {
  require_parity(parity, caller);
  const bool staggered = stencil_->action().staggered();
  if (!staggered) require_reducible(*this);
  Traits on_parity = traits();
  on_parity.sites = parity;
  on_parity.positive = on_parity.positive || staggered;
  return {lattice(), on_parity, schur_form(stencil_)};
}

LinearOperator Dirac::balanced_schur(Sites parity, Caller caller) const {
  if (stencil_->action().staggered())
    throw InputError(located("staggered types have no balanced Schur complement", caller));
  return {lattice(), schur(parity, caller).traits(), balanced_form(stencil_)};
}

void Dirac::divide_by_diagonal(Field& field, Caller caller) const {
  require_reducible(*this);
  require_shape(field, lattice(), shape(field.precision(), field.columns()).with(field.sites()),
                caller);
  blocks_of(stencil_)->divide(field, Dagger::no);
}

bool Dirac::reducible() const {
  const DiracData& action = stencil_->action();
  if (action.layered) return action.layered->inverse && (!action.clover || action.clover->inverse);
  return SiteFactor::inverse(action.diagonal, action.clover, action.twist).has_value();
}

double Dirac::schur_scale() const {
  return stencil_->action().staggered() ? stencil_->action().diagonal : 1;
}

Field Dirac::reduce(const Field& b, Caller caller) const {
  require_reducible(*this);
  require_shape(b, lattice(), shape(Precision::f64, b.columns()), caller);
  const DiracData& action = stencil_->action();
  const Field even = b.on(Sites::even);
  Field odd = b.on(Sites::odd).copy();
  divide_by_diagonal(odd);
  Field reduced = Field::uninitialised(lattice(), even.shape());
  blocks_of(stencil_)->hop_plus(reduced, -action.hop_coefficient() * schur_scale(), odd,
                                schur_scale(), even);
  return reduced;
}

void Dirac::reconstruct(Field& x, const Field& b, Caller caller) const {
  require_reducible(*this);
  require_shape(b, lattice(), shape(Precision::f64, b.columns()), caller);
  require_alike(x, b, caller);
  const DiracData& action = stencil_->action();
  const Field source = b.on(Sites::odd);
  Field odd = x.on(Sites::odd);
  blocks_of(stencil_)->hop_plus(odd, -action.hop_coefficient(), x.on(Sites::even), 1, source);
  divide_by_diagonal(odd);
}

bool Dirac::has_fifth_dimension() const { return stencil_->action().walls.has_value(); }

bool Dirac::is_staggered() const { return stencil_->action().staggered(); }

bool Dirac::open_in_time() const { return stencil_->action().open_time; }

int Dirac::link_bytes(Precision precision) const {
  return stencil_->action().link_bytes(precision);
}

}  // namespace quarkline
