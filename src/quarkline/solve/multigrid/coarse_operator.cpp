#include "quarkline/solve/multigrid/coarse_operator.hpp"

namespace quarkline {
namespace {

/// out = added + scale sum over hops of links(x) in(x + hop), on some sites.
void coarse_hop(CoarseGrid& grid, Stretch sites, const MatrixView& out, const MatrixView& links,
                const MatrixView& in, float scale, const MatrixView& added = {}) {
  grid.fetch_ghosts(in);
  launch(grid.context(), sites,
         MatrixProduct{out, links, in.through(grid.neighbours(0)), scale, added, grid.all().count});
}

}  // namespace

Matrices CoarseOperator::operator()(const Matrices& v) const {
  Matrices out = vectors(v.columns);
  launch(grid->context(), grid->all(), MatrixProduct{out, diagonal, v});
  coarse_hop(*grid, grid->all(), out, links, v, 1, out);
  return out;
}

CoarseSchur::CoarseSchur(const CoarseOperator& op)
    : grid_(op.grid),
      inverse_(grid_->context(), grid_->all().count, op.rows(), op.rows()),
      links_(grid_->context(), grid_->all().count, op.rows(), op.links.columns) {
  launch(grid_->context(), grid_->all(), ScaledSum{{inverse_}, op.diagonal});
  launch(grid_->context(), grid_->all(), MatrixInverse{{inverse_}});
  launch(grid_->context(), grid_->all(), MatrixProduct{links_, inverse_, op.links});
}

void CoarseSchur::apply(const Matrices& out, const Matrices& in) const {
  if (grid_->checkered()) coarse_hop(*grid_, grid_->odd(), in, links_, in, -1);
  coarse_hop(*grid_, grid_->even(), out, links_, in, 1, in);
}

Matrices CoarseSchur::reduce(const Matrices& b) const {
  Matrices reduced = grid_->matrices(b.rows, b.columns);
  launch(grid_->context(), grid_->all(), MatrixProduct{reduced, inverse_, b});
  if (grid_->checkered()) coarse_hop(*grid_, grid_->even(), reduced, links_, reduced, -1, reduced);
  return reduced;
}

void CoarseSchur::reconstruct(const Matrices& x, const Matrices& reduced) const {
  if (grid_->checkered()) coarse_hop(*grid_, grid_->odd(), x, links_, x, -1, reduced);
}

}  // namespace quarkline
