#include "quarkline/solve/multigrid/galerkin.hpp"

#include "quarkline/solve/multigrid/spinor_kernels.hpp"
#include "quarkline/solve/multigrid/transfer.hpp"

namespace quarkline {
namespace {

/// The basis is worked on a few vectors at a time, to save memory.
constexpr int probe_batch = MatrixView::row_unit;

int width_of(const Field& basis) { return basis.columns(); }
int width_of(const MatrixView& basis) { return basis.columns; }
Field batch_of(const Field& basis, int first) { return basis.slice(first, probe_batch); }
MatrixView batch_of(const MatrixView& basis, int first) {
  return basis.with_columns(first, probe_batch);
}

/// M times one chirality of the basis. For a face, just M's term that reaches into the next block.
Matrices probe(const Dirac& dirac, const Blocking& blocking, const Field& basis, int half,
               BlockPart part) {
  const int mu = static_cast<int>(part);
  const bool whole = part == BlockPart::whole;
  const Field in = Field::uninitialised(basis.lattice(), basis.shape());
  launch(in, MakeProbe{in.view(), basis.view(), half, mu, whole ? 1 : blocking.block().at(mu)});
  if (whole) return blocking.gather(dirac(in), part);
  const Field out = Field::uninitialised(basis.lattice(), basis.shape());
  for (const Sites parity : {Sites::even, Sites::odd}) {
    Field some = out.on(parity);
    dirac.hop(some, in.on(opposite(parity)));
  }
  return blocking.gather(out, part);
}

Matrices probe(const CoarseOperator& op, const Blocking& blocking, const MatrixView& basis,
               int half, BlockPart part) {
  CoarseGrid& grid = *op.grid;
  const Matrices in = op.vectors(basis.columns);
  in.set_zero();
  launch(grid.context(), grid.all(), ScaledSum{{in.chiral_rows(half)}, basis.chiral_rows(half)});
  if (part == BlockPart::whole) return blocking.gather(op(in), part);
  const int forward = step_slot(static_cast<int>(part), 1);
  const Matrices out = op.vectors(basis.columns);
  grid.fetch_ghosts(in);
  launch(grid.context(), grid.all(),
         MatrixProduct{out, op.link(forward), in.through(grid.neighbours(forward))});
  return blocking.gather(out, part);
}

template <class Operator, class Vectors>
Coarsening galerkin(const Operator& finer, const Blocking& blocking, const Vectors& basis) {
  CoarseGrid& grid = *blocking.grid();
  const Context& context = grid.context();
  const int count = width_of(basis);
  const int rows = 2 * count;
  const CoarseOperator op{blocking.grid(), Matrices(context, grid.all().count, rows, rows),
                          Matrices(context, grid.all().count, rows, CoarseGrid::hops * rows)};
  const auto project = [&](const MatrixView& out, const Transfer& transfer, BlockPart part) {
    for (int first = 0; first < rows; first += probe_batch) {
      transfer.restrict_to(
          out.with_columns(first, probe_batch),
          probe(finer, blocking, batch_of(basis, first % count), first / count, part));
    }
  };

  const Matrices vectors = op.vectors(count);
  {
    const Matrices orthonormal = orthonormal_in_blocks(blocking.gather(basis, BlockPart::whole));
    const Transfer whole(orthonormal);
    for (int first = 0; first < count; first += probe_batch) {
      whole.restrict_to(vectors.with_columns(first, probe_batch),
                        blocking.gather(batch_of(basis, first), BlockPart::whole));
    }
    blocking.scatter(basis, orthonormal, BlockPart::whole);
    project(op.diagonal, whole, BlockPart::whole);
  }

  const Matrices forward = op.vectors(rows);
  for (int mu = 0; mu < dimensions; ++mu) {
    const auto face = static_cast<BlockPart>(mu);
    project(forward, Transfer(blocking.gather(basis, face)), face);
    launch(context, grid.all(), ScaledSum{{op.link(step_slot(mu, 1))}, forward});
    // Y_-mu(x) = gamma5 Y_mu(x - mu)^+ gamma5
    const int back = step_slot(mu, -1);
    grid.fetch_ghosts(forward);
    launch(context, grid.all(),
           MatrixAdjoint{{op.link(back)}, forward.through(grid.neighbours(back)), true});
  }
  // So far the diagonal holds the hops as well.
  for (int hop = 0; hop < CoarseGrid::hops; ++hop)
    launch(context, grid.all(), ScaledSum{{op.diagonal}, op.link(hop), -1, op.diagonal});
  return {op, blocking.gather(basis, BlockPart::even), vectors};
}

}  // namespace

Coarsening coarsen(const Dirac& dirac, const Blocking& blocking, const Field& vectors) {
  return galerkin(dirac, blocking, vectors);
}

Coarsening coarsen(const CoarseOperator& op, const Blocking& blocking, const Matrices& vectors) {
  return galerkin(op, blocking, vectors);
}

}  // namespace quarkline
