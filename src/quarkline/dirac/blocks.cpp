#include "quarkline/dirac/blocks.hpp"

#include "quarkline/dirac/mixing_hop.hpp"

namespace quarkline {
namespace {

/// On one layer, the hop applies A or its inverse as it writes its result.
class FusedBlocks final : public Blocks {
 public:
  explicit FusedBlocks(std::shared_ptr<Stencil> stencil) : stencil_(std::move(stencil)) {}

  void hop_plus(Field& out, double c, const Field& in, double x_scale, const Field& x) override {
    stencil_->apply(out, in, Dagger::no, {.hop = c, .x = &x, .on_x = {x_scale}});
  }

  void hop_plus_diagonal(Field& out, double c, const Field& in, const Field& x, Dagger dagger,
                         Overlap overlap) override {
    const DiracData& action = stencil_->action();
    SiteTerm diagonal{action.diagonal, nullptr, twist(dagger)};
    if (action.clover) diagonal = {1, &action.clover->matrix, twist(dagger)};
    stencil_->apply(out, in, dagger, {.hop = c, .x = &x, .on_x = diagonal}, overlap);
  }

  void hop_then_divide(Field& out, double c, const Field& in, const Field* x, Dagger dagger,
                       Overlap overlap) override {
    stencil_->apply(out, in, dagger, {.hop = c, .on_hop = inverse(dagger), .x = x}, overlap);
  }

  void divide(Field& field, Dagger dagger) override { inverse(dagger).multiply(field); }

 private:
  [[nodiscard]] double twist(Dagger dagger) const {
    return dagger == Dagger::yes ? -stencil_->action().twist : stencil_->action().twist;
  }

  [[nodiscard]] SiteFactor inverse(Dagger dagger) const {
    const DiracData& action = stencil_->action();
    return SiteFactor::inverse(action.diagonal, action.clover, twist(dagger)).value();
  }

  std::shared_ptr<Stencil> stencil_;
};

/// A is a matrix between layers, plus any clover term. Domain walls have B besides.
class LayeredBlocks final : public Blocks {
 public:
  explicit LayeredBlocks(const std::shared_ptr<Stencil>& stencil)
      : stencil_(stencil),
        mixing_(stencil),
        action_(stencil->action()),
        terms_(action_.layered.value()) {}

  void hop_plus(Field& out, double c, const Field& in, double x_scale, const Field& x) override {
    stencil_->apply(out, before_hop(in), Dagger::no, {.hop = c, .x = &x, .on_x = {x_scale}});
  }

  void hop_plus_diagonal(Field& out, double c, const Field& in, const Field& x, Dagger dagger,
                         Overlap overlap) override {
    if (action_.walls && dagger == Dagger::yes) {
      mixing_.apply(out, in, dagger, {.hop = c, .mixing = {&action_.walls->before_hop}});
      return terms_.diagonal.apply(out, x, dagger, {.x = &out}, overlap);
    }
    const Mixing diagonal{.matrix = &terms_.diagonal, .clover = clover(), .on_hop = false};
    mixing_.apply(out, before_hop(in), dagger, {.hop = c, .x = &x, .mixing = diagonal}, overlap);
  }

  void hop_then_divide(Field& out, double c, const Field& in, const Field* x, Dagger dagger,
                       Overlap overlap) override {
    if (action_.walls && dagger == Dagger::yes) {
      const Mixing both{&action_.walls->before_hop_over_diagonal.value()};
      return mixing_.apply(out, in, dagger, {.hop = c, .x = x, .mixing = both}, overlap);
    }
    const Mixing inverse{&terms_.inverse.value(), clover()};
    mixing_.apply(out, before_hop(in), dagger,
                  {.hop = c, .on_hop = clover_inverse(), .x = x, .mixing = inverse}, overlap);
  }

  void divide(Field& field, Dagger dagger) override {
    Field copy = between_.like(field);
    assign(copy, field);
    if (action_.clover) clover_inverse().multiply(copy);
    terms_.inverse.value().apply(field, copy, dagger, {.clover = clover()});
  }

 private:
  /// B in
  Field before_hop(const Field& in) {
    if (!action_.walls) return in.slice(0, in.columns());
    Field product = between_.like(in);
    action_.walls->before_hop.apply(product, in);
    return product;
  }

  [[nodiscard]] const PackedClover* clover() const {
    return action_.clover ? &action_.clover->matrix : nullptr;
  }
  [[nodiscard]] SiteFactor clover_inverse() const {
    return {.clover = action_.clover ? &action_.clover->inverse.value() : nullptr};
  }

  std::shared_ptr<Stencil> stencil_;
  MixingHop mixing_;
  const DiracData& action_;
  const LayerTerms& terms_;
  Workspace between_;
};

}  // namespace

std::unique_ptr<Blocks> blocks_of(const std::shared_ptr<Stencil>& stencil) {
  if (stencil->action().layered) return std::make_unique<LayeredBlocks>(stencil);
  return std::make_unique<FusedBlocks>(stencil);
}

}  // namespace quarkline
