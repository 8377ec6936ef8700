#include "quarkline/dirac/blocks.hpp"

#include "quarkline/dirac/workspace.hpp"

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

/// A matrix between layers takes a pass of its own.
class LayeredBlocks final : public Blocks {
 public:
  explicit LayeredBlocks(std::shared_ptr<Stencil> stencil)
      : stencil_(std::move(stencil)),
        action_(stencil_->action()),
        terms_(action_.layered.value()) {}

  void hop_plus(Field& out, double c, const Field& in, double x_scale, const Field& x) override {
    join(out, in, Dagger::no, {.hop = c, .x = &x, .on_x = {x_scale}});
  }

  void hop_plus_diagonal(Field& out, double c, const Field& in, const Field& x, Dagger dagger,
                         Overlap overlap) override {
    join(out, in, dagger, {.hop = c});
    terms_.diagonal.apply(out, x, dagger, {.clover = clover(), .x = &out}, overlap);
  }

  void hop_then_divide(Field& out, double c, const Field& in, const Field* x, Dagger dagger,
                       Overlap overlap) override {
    Field joined = undivided_.like(out);
    join(joined, in, dagger, {.hop = c, .on_hop = clover_inverse()});
    terms_.inverse.value().apply(out, joined, dagger, {.clover = clover(), .x = x}, overlap);
  }

  void divide(Field& field, Dagger dagger) override {
    Field copy = undivided_.like(field);
    assign(copy, field);
    if (action_.clover) clover_inverse().multiply(copy);
    terms_.inverse.value().apply(field, copy, dagger, {.clover = clover()});
  }

 private:
  /// The hop, with B before it or B^+ after it.
  void join(Field& out, const Field& in, Dagger dagger, const HopTerms& terms) {
    if (!action_.walls) return stencil_->apply(out, in, dagger, terms);
    Field between = between_.like(dagger == Dagger::no ? in : out);
    if (dagger == Dagger::no) {
      action_.walls->before_hop.apply(between, in);
      stencil_->apply(out, between, dagger, terms);
    } else {
      stencil_->apply(between, in, dagger, terms);
      action_.walls->before_hop.apply(out, between, dagger);
    }
  }

  [[nodiscard]] const PackedClover* clover() const {
    return action_.clover ? &action_.clover->matrix : nullptr;
  }
  [[nodiscard]] SiteFactor clover_inverse() const {
    return {.clover = action_.clover ? &action_.clover->inverse.value() : nullptr};
  }

  std::shared_ptr<Stencil> stencil_;
  const DiracData& action_;
  const LayerTerms& terms_;
  Workspace between_;
  Workspace undivided_;
};

}  // namespace

std::unique_ptr<Blocks> blocks_of(const std::shared_ptr<Stencil>& stencil) {
  if (stencil->action().layered) return std::make_unique<LayeredBlocks>(stencil);
  return std::make_unique<FusedBlocks>(stencil);
}

}  // namespace quarkline
