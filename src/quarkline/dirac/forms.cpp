#include "quarkline/dirac/forms.hpp"

#include "quarkline/dirac/blocks.hpp"
#include "quarkline/dirac/mixing_hop.hpp"

namespace quarkline {
namespace {

class FromBlocks : public LinearOperator::Map {
 public:
  explicit FromBlocks(const std::shared_ptr<Stencil>& stencil)
      : action_(stencil->action()), blocks_(blocks_of(stencil)), c_(action_.hop_coefficient()) {}

 protected:
  const DiracData& action_;
  std::unique_ptr<Blocks> blocks_;
  double c_;
};

class Full final : public FromBlocks {
 public:
  using FromBlocks::FromBlocks;

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    for (const Sites parity : {Sites::even, Sites::odd}) {
      Field half = out.on(parity);
      blocks_->hop_plus_diagonal(half, c_, in.on(opposite(parity)), in.on(parity), dagger);
    }
    overlap.compute(out);
  }
};

class Schur : public FromBlocks {
 public:
  using FromBlocks::FromBlocks;

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    Field between = between_.opposite_to(in);
    blocks_->hop_then_divide(between, 1, in, nullptr, dagger);
    blocks_->hop_plus_diagonal(out, -c_ * c_, between, in, dagger, overlap);
  }

  [[nodiscard]] bool takes_steps() const override { return !action_.layered; }

 protected:
  Workspace between_;
};

/// 4m^2 - H^2, which needs no division by the mass.
class StaggeredSchur final : public LinearOperator::Map {
 public:
  explicit StaggeredSchur(std::shared_ptr<Stencil> stencil) : stencil_(std::move(stencil)) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    Field between = between_.opposite_to(in);
    stencil_->apply(between, in, dagger, {});
    stencil_->apply(out, between, dagger, {.hop = -1, .x = &in, .on_x = {shift_}}, overlap);
  }

  bool try_update(const ResidualUpdate& update) override {
    const Field& p = *update.p;
    const double shift = shift_ + update.shift;
    Field between = between_.opposite_to(p);
    stencil_->apply(between, p, Dagger::no, {.with_in_norm = shift}, {&p, update.curvature});
    stencil_->apply(*update.r, between, Dagger::no, {.hop = -1, .x = &p, .on_x = {shift}},
                    update.find_steps());
    return true;
  }

 private:
  std::shared_ptr<Stencil> stencil_;
  double shift_ = stencil_->action().diagonal * stencil_->action().diagonal;
  Workspace between_;
};

/// 1 - c^2 A^-1 J A^-1 J
class BalancedSchur final : public Schur {
 public:
  using Schur::Schur;

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    if (dagger == Dagger::yes) {
      Field divided = divided_.like(in);
      assign(divided, in);
      blocks_->divide(divided, dagger);
      return Schur::apply(out, divided, dagger, overlap);
    }
    Field between = between_.opposite_to(in);
    blocks_->hop_then_divide(between, c_, in, nullptr, dagger);
    blocks_->hop_then_divide(out, -c_, between, &in, dagger, overlap);
  }

 private:
  Workspace divided_;
};

/// 1 - c^2 H W H W, with W = B A^-1. No other form has as few as two passes in the fifth dimension.
class DomainWallSchur final : public LinearOperator::Map {
 public:
  explicit DomainWallSchur(const std::shared_ptr<Stencil>& stencil)
      : stencil_(stencil), mixing_(stencil) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    const double c = stencil_->action().hop_coefficient();
    const LayerMixer& w = stencil_->action().walls.value().before_hop_over_diagonal.value();

    Field between = between_.opposite_to(in);
    if (dagger == Dagger::no) {
      w.apply(out, in, dagger, {.order = stencil_->order_of(in)});
      mixing_.apply(between, out, dagger, {.hop = c, .mixing = {&w}});
      stencil_->apply(out, between, dagger, {.hop = -c, .x = &in}, overlap);
    } else {
      mixing_.apply(between, in, dagger, {.hop = c, .mixing = {&w}});
      mixing_.apply(out, between, dagger, {.hop = -c, .x = &in, .mixing = {&w}}, overlap);
    }
  }

 private:
  std::shared_ptr<Stencil> stencil_;
  MixingHop mixing_;
  Workspace between_;
};

}  // namespace

std::shared_ptr<LinearOperator::Map> full_form(const std::shared_ptr<Stencil>& stencil) {
  return std::make_shared<Full>(stencil);
}

std::shared_ptr<LinearOperator::Map> schur_form(const std::shared_ptr<Stencil>& stencil) {
  if (stencil->action().staggered()) return std::make_shared<StaggeredSchur>(stencil);
  return std::make_shared<Schur>(stencil);
}

std::shared_ptr<LinearOperator::Map> balanced_form(const std::shared_ptr<Stencil>& stencil) {
  if (stencil->action().walls) return std::make_shared<DomainWallSchur>(stencil);
  return std::make_shared<BalancedSchur>(stencil);
}

}  // namespace quarkline
