#pragma once

#include <memory>

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/dirac/workspace.hpp"

namespace quarkline {

/// A hop with HopTerms::mixing: in one pass where the stencil can mix, and otherwise in two.
class MixingHop {
 public:
  explicit MixingHop(std::shared_ptr<Stencil> stencil) : stencil_(std::move(stencil)) {}

  void apply(Field& out, const Field& in, Dagger dagger, const HopTerms& terms,
             Overlap overlap = {}) {
    if (stencil_->can_mix(in)) return stencil_->apply(out, in, dagger, terms, overlap);
    const auto [matrix, clover, on_hop] = terms.mixing;
    Field hopped = on_hop ? unmixed_.like(out) : out.slice(0, out.columns());
    stencil_->apply(hopped, in, dagger, {.hop = terms.hop, .on_hop = terms.on_hop});
    const MixTerms rest{
        .clover = clover, .x = on_hop ? terms.x : &hopped, .order = stencil_->order_of(out)};
    matrix->apply(out, on_hop ? hopped : *terms.x, dagger, rest, overlap);
  }

 private:
  std::shared_ptr<Stencil> stencil_;
  Workspace unmixed_;
};

}  // namespace quarkline
