#include "quarkline/dirac/dirac.hpp"

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/dirac/workspace.hpp"
#include "quarkline/lattice/blas.hpp"

namespace quarkline {
namespace {

/// hop H + A x
HopTerms with_diagonal(const DiracData& action, double hop, const Field& x) {
  if (action.clover) return {.hop = hop, .x = &x, .clover_on_x = &action.clover->matrix};
  return {.hop = hop, .x = &x, .x_scale = action.diagonal};
}

void divide_by_diagonal(const DiracData& action, Field& field) {
  if (action.clover) return action.clover->inverse.value().multiply(field);
  axpby(1 / action.diagonal, field, 0, field);
}

class Full : public LinearOperator::Map {
 public:
  explicit Full(std::shared_ptr<Stencil> stencil) : stencil_(std::move(stencil)) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    const DiracData& action = stencil_->action();
    for (const Sites parity : {Sites::even, Sites::odd}) {
      Field half = out.on(parity);
      stencil_->apply(half, in.on(opposite(parity)), dagger,
                      with_diagonal(action, action.hop_coefficient(), in.on(parity)));
    }
    overlap.compute(out);
  }

 private:
  std::shared_ptr<Stencil> stencil_;
};

class Schur : public LinearOperator::Map {
 public:
  explicit Schur(std::shared_ptr<Stencil> stencil) : stencil_(std::move(stencil)) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    const DiracData& action = stencil_->action();
    const double c = action.hop_coefficient();
    HopTerms first;
    HopTerms second = with_diagonal(action, -c * c, in);
    if (action.staggered()) {
      second.x_scale *= action.diagonal;
    } else if (action.clover) {
      first.clover_on_hop = &action.clover->inverse.value();
    } else {
      first.hop = 1 / action.diagonal;
    }
    Field between = workspace_.get(in.lattice(), in.shape().with(opposite(in.sites())));
    stencil_->apply(between, in, dagger, first);
    stencil_->apply(out, between, dagger, second, overlap);
  }

 private:
  std::shared_ptr<Stencil> stencil_;
  Workspace workspace_;
};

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
    : LinearOperator(stencil->lattice(),
                     {.kind = stencil->action().kind,
                      .replayable = stencil->lattice().context().network().local() &&
                                    !stencil->lattice().geometry().has_halos()},
                     std::make_shared<Full>(stencil)),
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
  return {lattice(),
          {traits().kind, parity, staggered, traits().replayable},
          std::make_shared<Schur>(stencil_)};
}

bool Dirac::reducible() const {
  // Dividing by a smaller mass would cost the solution more digits than it has to spare.
  constexpr double smallest_diagonal = 1e-5;
  const DiracData& action = stencil_->action();
  return action.clover ? action.clover->inverse.has_value()
                       : std::abs(action.diagonal) >= smallest_diagonal;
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
  divide_by_diagonal(action, odd);
  Field reduced = Field::uninitialised(lattice(), even.shape());
  stencil_->apply(
      reduced, odd, Dagger::no,
      {.hop = -action.hop_coefficient() * schur_scale(), .x = &even, .x_scale = schur_scale()});
  return reduced;
}

void Dirac::reconstruct(Field& x, const Field& b, Caller caller) const {
  require_reducible(*this);
  require_shape(b, lattice(), shape(Precision::f64, b.columns()), caller);
  require_alike(x, b, caller);
  const DiracData& action = stencil_->action();
  const Field source = b.on(Sites::odd);
  Field odd = x.on(Sites::odd);
  stencil_->apply(odd, x.on(Sites::even), Dagger::no,
                  {.hop = -action.hop_coefficient(), .x = &source});
  divide_by_diagonal(action, odd);
}

int Dirac::link_bytes(Precision precision) const {
  return stencil_->action().link_bytes(precision);
}

}  // namespace quarkline
