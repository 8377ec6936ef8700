#include "quarkline/solve/multigrid/cycle.hpp"

#include <algorithm>

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/solve/multigrid/smoother.hpp"

namespace quarkline {
namespace {

/// With the odd sites that make M v vanish there.
Field with_odd_sites(const Dirac& dirac, const Field& vectors) {
  Field whole = Field::uninitialised(vectors.lattice(), vectors.shape().with(Sites::all));
  Field even = whole.on(Sites::even);
  Field odd = whole.on(Sites::odd);
  assign(even, vectors);
  dirac.hop(odd, even);
  dirac.divide_by_diagonal(odd);
  axpby(-dirac.stencil().action().hop_coefficient(), odd, 0, odd);
  return whole;
}

class Cycle : public LinearOperator::Map {
 public:
  Cycle(const Dirac& dirac, std::shared_ptr<CoarseLevel> coarse, const MultigridOptions& plan)
      : dirac_(dirac),
        schur_(dirac.schur()),
        smoother_(dirac, plan.smoothing_steps, fitting_noise(dirac.lattice(), plan)),
        coarse_(std::move(coarse)) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    if (dagger == Dagger::yes) throw InputError("a multigrid cycle has no adjoint");
    for (int first = 0; first < in.columns(); first += cycle_batch) {
      const Field r = in.slice(first, std::min(cycle_batch, in.columns() - first));
      Field x = out.slice(first, r.columns());
      if (in.precision() == Precision::f32) {
        run(x, r);
      } else {
        Field single = Field::uninitialised(x.lattice(), x.shape().with(Precision::f32));
        run(single, r.to(Precision::f32));
        assign(x, single);
      }
    }
    overlap.compute(out);
  }

 private:
  void run(Field& x, const Field& r) const {
    coarse_->correct(x, r);
    Field rest = schur_(x);
    axpby(1, r, -1, rest);
    dirac_.divide_by_diagonal(rest);
    smoother_.improve(x, rest);
  }

  Dirac dirac_;
  LinearOperator schur_;
  Smoother smoother_;
  std::shared_ptr<CoarseLevel> coarse_;
};

}  // namespace

Field fitting_noise(const Lattice& lattice, const MultigridOptions& plan) {
  return gaussian_noise(lattice, {FieldKind::spinor, Precision::f32, Sites::even}, plan.seed + 1);
}

std::shared_ptr<CoarseLevel> coarse_levels(const Dirac& dirac, const Field& vectors,
                                           std::span<const Blocking> blockings,
                                           const MultigridOptions& plan) {
  const Blocking& blocking = blockings.front();
  const Coarsening first = coarsen(dirac, blocking, with_odd_sites(dirac, vectors));
  return std::make_shared<CoarseLevel>(
      first, blockings, blocking.gather(fitting_noise(dirac.lattice(), plan), BlockPart::even),
      plan.coarse_tolerance);
}

LinearOperator multigrid_cycle(const Dirac& dirac, std::shared_ptr<CoarseLevel> coarse,
                               const MultigridOptions& plan) {
  return {dirac.lattice(),
          {FieldKind::spinor, Sites::even},
          std::make_shared<Cycle>(dirac, std::move(coarse), plan)};
}

}  // namespace quarkline
