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

/// hop A^-1 H
HopTerms over_diagonal(const DiracData& action, double hop) {
  if (action.clover) return {.hop = hop, .clover_on_hop = &action.clover->inverse.value()};
  return {.hop = hop / action.diagonal};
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
    } else {
      first = over_diagonal(action, 1);
    }
    Field between = workspace_.get(in.lattice(), in.shape().with(opposite(in.sites())));
    stencil_->apply(between, in, dagger, first);
    stencil_->apply(out, between, dagger, second, overlap);
  }

 private:
  std::shared_ptr<Stencil> stencil_;
  Workspace workspace_;
};

/// 1 - c^2 A^-1 H A^-1 H
class BalancedSchur : public LinearOperator::Map {
 public:
  BalancedSchur(Dirac dirac, std::shared_ptr<Stencil> stencil)
      : dirac_(std::move(dirac)), stencil_(std::move(stencil)) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    if (dagger == Dagger::yes) {
      Field divided = divided_.get(in.lattice(), in.shape());
      assign(divided, in);
      dirac_.divide_by_diagonal(divided);
      return plain_.apply(out, divided, dagger, overlap);
    }
    const DiracData& action = stencil_->action();
    const double c = action.hop_coefficient();
    HopTerms second = over_diagonal(action, -c);
    second.x = &in;
    Field between = between_.get(in.lattice(), in.shape().with(opposite(in.sites())));
    stencil_->apply(between, in, dagger, over_diagonal(action, c));
    stencil_->apply(out, between, dagger, second, overlap);
  }

 private:
  Dirac dirac_;
  std::shared_ptr<Stencil> stencil_;
  Schur plain_{stencil_};
  Workspace between_;
  Workspace divided_;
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

LinearOperator Dirac::balanced_schur(Sites parity, Caller caller) const {
  require_parity(parity, caller);
  if (stencil_->action().staggered())
    throw InputError(located("only Wilson types have a balanced Schur complement", caller));
  require_reducible(*this);
  return {lattice(),
          {traits().kind, parity, false, traits().replayable},
          std::make_shared<BalancedSchur>(*this, stencil_)};
}

void Dirac::divide_by_diagonal(Field& field, Caller caller) const {
  require_reducible(*this);
  require_shape(field, lattice(), shape(field.precision(), field.columns()).with(field.sites()),
                caller);
  const DiracData& action = stencil_->action();
  if (action.clover) return action.clover->inverse.value().multiply(field);
  axpby(1 / action.diagonal, field, 0, field);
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
  divide_by_diagonal(odd);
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
  divide_by_diagonal(odd);
}

int Dirac::link_bytes(Precision precision) const {
  return stencil_->action().link_bytes(precision);
}

}  // namespace quarkline
