#include "quarkline/solve/multigrid/cycle.hpp"

#include <algorithm>

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/solve/multigrid/coarse_gcr.hpp"

namespace quarkline {
namespace {

constexpr int most_coarsest_iterations = 128;
constexpr int most_middle_iterations = 8;
constexpr int middle_smoothing_steps = 4;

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
  Cycle(const Dirac& dirac, CoarseLevel coarse, int smoothing_steps)
      : dirac_(dirac),
        schur_(dirac.schur()),
        smoother_(dirac),
        coarse_(std::move(coarse)),
        smoothing_steps_(smoothing_steps) {}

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
    coarse_.correct(x, r);
    Field rest = schur_(x);
    axpby(1, r, -1, rest);
    dirac_.divide_by_diagonal(rest);
    smoother_.improve(x, rest, smoothing_steps_);
  }

  Dirac dirac_;
  LinearOperator schur_;
  Smoother smoother_;
  CoarseLevel coarse_;
  int smoothing_steps_;
};

}  // namespace

CoarseLevel::CoarseLevel(Coarsening coarsening, std::span<const Blocking> blockings,
                         double tolerance)
    : blocking_(blockings.front()),
      transfer_(std::move(coarsening.transfer)),
      diagonal_(coarsening.op.diagonal),
      schur_(coarsening.op),
      tolerance_(tolerance) {
  if (blockings.size() == 1) return;
  coarser_ = std::make_unique<CoarseLevel>(coarsen(coarsening.op, blockings[1], coarsening.vectors),
                                           blockings.subspan(1), tolerance);
}

template <class Vectors>
void CoarseLevel::correct(const Vectors& x, const Vectors& r) const {
  const Matrices blocks = blocking_.gather(r, BlockPart::even);
  const Matrices b = blocking_.grid()->matrices(transfer_.coarse_rows(), blocks.columns);
  transfer_.restrict_to(b, blocks);
  blocking_.scatter(x, transfer_.prolong(solve(b)), BlockPart::even);
}

Matrices CoarseLevel::solve(const Matrices& b) const {
  const CoarseGrid& grid = *blocking_.grid();
  CoarseGcrOptions options{most_coarsest_iterations, tolerance_};
  if (coarser_) {
    options.max_iterations = most_middle_iterations;
    options.preconditioner = [this](const Matrices& x, const Matrices& r) { cycle(x, r); };
  }
  Matrices x = grid.matrices(b.rows, b.columns);
  x.set_zero();
  // The iteration writes over the odd sites of its residual.
  const Matrices reduced = schur_.reduce(b);
  const Matrices r = grid.matrices(b.rows, b.columns);
  launch(grid.context(), grid.even(), ScaledSum{{r}, reduced});
  coarse_gcr(grid, schur_, x, r, options);
  schur_.reconstruct(x, reduced);
  return x;
}

void CoarseLevel::cycle(const Matrices& x, const Matrices& r) const {
  const CoarseGrid& grid = *blocking_.grid();
  const Matrices rest = grid.matrices(r.rows, r.columns);
  launch(grid.context(), grid.even(), MatrixProduct{rest, diagonal_, r});
  coarser_->correct(x, rest);
  schur_.apply(rest, x);
  launch(grid.context(), grid.even(), ScaledSum{{rest}, rest, -1, r});
  coarse_gcr(grid, schur_, x, rest, {middle_smoothing_steps});
}

LinearOperator multigrid_cycle(const Dirac& dirac, const Field& vectors,
                               std::span<const Blocking> blockings, const MultigridOptions& plan) {
  Coarsening first = coarsen(dirac, blockings.front(), with_odd_sites(dirac, vectors));
  CoarseLevel coarse(std::move(first), blockings, plan.coarse_tolerance);
  return {dirac.lattice(),
          {FieldKind::spinor, Sites::even},
          std::make_shared<Cycle>(dirac, std::move(coarse), plan.smoothing_steps)};
}

}  // namespace quarkline
